import type { Playground } from './playground.ts';

export interface ToolchainSettings {
  release?: string;
  /** Switches of defects and faults, by name. */
  on?: string[];
  off?: string[];
  /** A stock machine's name, or '' for this computer. */
  machine?: string;
  /** Pasted in place of a stock machine. */
  listing?: string;
}

/** Changes only what it is given, through the header's Toolchain control. */
export async function chooseToolchain(playground: Playground, settings: ToolchainSettings): Promise<void> {
  const { release, on = [], off = [], machine, listing } = settings;
  const panel = playground.page.getByRole('dialog', { name: 'Toolchain' });
  await playground.button('Toolchain').click();
  if (release !== undefined) await panel.getByLabel('Release').selectOption(release);
  for (const name of [...on, ...off])
    await panel.getByRole('switch', { name, exact: true }).setChecked(on.includes(name));
  if (machine !== undefined) await panel.getByLabel('Machine', { exact: true }).selectOption(machine);
  if (listing !== undefined) await panel.getByLabel('Device listing').fill(listing);
  await playground.page.keyboard.press('Escape');
}
