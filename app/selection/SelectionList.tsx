import { Check, EyeOff, Minus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { kernelLabel } from '../../engine/inspect/kernel-label.ts';
import { groupSelections, type SelectionGroup } from '../../engine/lab/group-selections.ts';
import { DEFECTS, type Defect } from '../../engine/releases.ts';
import {
  chosenOf,
  SELECTOR_TITLES,
  type Candidate,
  type DeviceSelection,
  type ImageSelection,
  type Offer,
  type Selection,
} from '../../engine/runtime/selection/record.ts';
import { OMITTED } from '../../engine/runtime/selection/trace.ts';
import { asSentence, countOf } from '../ui/format.ts';
import { DeviceLabel } from './DeviceLabel.tsx';
import './selection.css';

const VERDICTS = {
  chosen: { Icon: Check, text: 'Chosen' },
  'passed-over': { Icon: Minus, text: 'Passed over' },
  rejected: { Icon: X, text: 'Rejected' },
  hidden: { Icon: EyeOff, text: 'Filtered out' },
};

type IsMarked = (entry: Candidate | Offer) => boolean;

interface Props {
  readonly selections: readonly Selection[];
  /** Which rows differ from those of another run. */
  readonly isMarked?: IsMarked;
}

export function SelectionList({ selections, isMarked = () => false }: Props): ReactNode {
  return groupSelections(selections).map((group, index) => <Group key={index} group={group} isMarked={isMarked} />);
}

function Group({
  group: { selection, count, kernels },
  isMarked,
}: {
  group: SelectionGroup;
  isMarked: IsMarked;
}): ReactNode {
  if (selection.about === 'omitted') return <p className="muted">{OMITTED}</p>;
  return (
    <section className="selection" data-failed={selection.about !== 'device' && selection.failure !== undefined}>
      {selection.about === 'device' && <Devices selection={selection} count={count} isMarked={isMarked} />}
      {selection.about === 'image' && <Images selection={selection} kernels={kernels} isMarked={isMarked} />}
      {selection.about === 'failure' && <h2>The runtime could not choose</h2>}
      {selection.about !== 'device' && selection.failure !== undefined && (
        <pre className="selection-failure">{selection.failure}</pre>
      )}
      {selection.defect && <DefectNote defect={selection.defect} />}
    </section>
  );
}

function Devices({
  selection,
  count,
  isMarked,
}: {
  selection: DeviceSelection;
  count: number;
  isMarked: IsMarked;
}): ReactNode {
  const { selector, settings, candidates } = selection;
  const chosen = chosenOf(candidates);
  return (
    <>
      <h2>
        {selector === 'custom' ? "The program's own selector" : <code>{SELECTOR_TITLES[selector]}</code>}{' '}
        {chosen ? (
          <>
            chose <code>{chosen.device.tag}</code>
          </>
        ) : (
          <span className="tone-bad">found no device</span>
        )}{' '}
        {count > 1 && <span className="tag">{countOf(count, 'call')}</span>}
      </h2>
      {Object.entries(settings).map(([name, value]) => (
        <code key={name} className="muted">{`${name}=${value}`}</code>
      ))}
      <table className="table" aria-label="Devices and their scores">
        <thead>
          <tr>
            <th>Device</th>
            <th className="figure">Score</th>
            <th>Why</th>
          </tr>
        </thead>
        <tbody>
          {candidates.map((candidate) => (
            <Row key={candidate.device.tag} entry={candidate} isMarked={isMarked}>
              <td>
                <DeviceLabel device={candidate.device} />
              </td>
              <td className="figure">{candidate.score}</td>
            </Row>
          ))}
        </tbody>
      </table>
    </>
  );
}

function Images({
  selection,
  kernels,
  isMarked,
}: {
  selection: ImageSelection;
  kernels: readonly string[];
  isMarked: IsMarked;
}): ReactNode {
  const { device, offers } = selection;
  const chosen = chosenOf(offers);
  return (
    <>
      <h2>
        <code>{device.tag}</code>{' '}
        {chosen ? (
          <>
            was given <code>{chosen.label}</code>
          </>
        ) : (
          <span className="tone-bad">has no image</span>
        )}{' '}
        for {countOf(kernels.length, 'kernel')}
      </h2>
      <code className="muted selection-kernels" title={kernels.join('\n')}>
        {kernels.map((name) => kernelLabel({ name })).join(', ')}
      </code>
      <table className="table" aria-label="Images offered">
        <thead>
          <tr>
            <th>Image</th>
            <th>Why</th>
          </tr>
        </thead>
        <tbody>
          {offers.map((offer) => (
            <Row key={offer.image} entry={offer} isMarked={isMarked}>
              <td>
                <span className="muted figure">{offer.image}</span> <code>{offer.label}</code>
              </td>
            </Row>
          ))}
        </tbody>
      </table>
    </>
  );
}

function Row({
  entry,
  isMarked,
  children,
}: {
  entry: Candidate | Offer;
  isMarked: IsMarked;
  children: ReactNode;
}): ReactNode {
  const { Icon, text } = VERDICTS[entry.verdict];
  return (
    <tr className={isMarked(entry) ? 'differs' : undefined} data-verdict={entry.verdict}>
      {children}
      <td>
        <b className="selection-verdict">
          <Icon size={14} />
          {text}
          {isMarked(entry) && <span className="visually-hidden">, which differs</span>}
        </b>{' '}
        <span className="muted">{asSentence(entry.reason)}</span>
      </td>
    </tr>
  );
}

function DefectNote({ defect }: { defect: Defect }): ReactNode {
  return (
    <p>
      <span className="tag tag-caveat">defect {defect}</span> {DEFECTS[defect].summary}
    </p>
  );
}
