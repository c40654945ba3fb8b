import { create } from 'zustand';

/** Whether the project is meant for the checker: as its link said, or as it was last run. */
export const useRunMode = create<{ readonly check: boolean }>(() => ({ check: false }));
