/** Attributes for a field that holds code, which a phone's keyboard must not correct. */
export const VERBATIM = { autoCapitalize: 'off', autoComplete: 'off', autoCorrect: 'off', spellCheck: false } as const;
