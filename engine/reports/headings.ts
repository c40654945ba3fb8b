/** The line above each setting's block in our own reports. Old reports are read by these words, so they must not change. */
export const HEADINGS = {
  command: '### Commands',
  programArguments: "The program's arguments:",
  input: 'Standard input:',
  expectedOutput: 'Expected output:',
  machine: 'These devices are **simulated**: selection follows this listing, and every kernel runs on the CPU.',
} as const;
