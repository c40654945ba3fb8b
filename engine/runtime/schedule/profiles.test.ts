import { expect, test, vi } from 'vitest';
import { Profiles } from './profiles.ts';

vi.mock('../limits.ts', () => ({ RUN_LIMITS: { profiledCommands: 10 } }));

test('the latest times are kept, and asking for forgotten ones is an error', () => {
  const profiles = new Profiles();
  for (let command = 1; command <= 21; command++) profiles.add(command, { submitted: command });
  expect([11, 21, 22].map((command) => profiles.get(command)?.submitted)).toEqual([11, 21, undefined]);
  expect(() => profiles.get(10)).toThrow('kept for the latest 10 commands');
});
