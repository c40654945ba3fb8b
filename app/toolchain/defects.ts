import { DEFECT_NAMES, RELEASES, type Defect, type Release } from '../../engine/releases.ts';

export function splitDefects(release: Release): Record<'own' | 'others', readonly Defect[]> {
  const own: readonly Defect[] = RELEASES[release].defects;
  return { own, others: DEFECT_NAMES.filter((defect) => !own.includes(defect)) };
}
