import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const TESTS = ['**/*.test.ts', 'tests/**', 'e2e/**'];
const FRONTS = ['app', 'cli', 'agent'];
const OUTSIDE_ENGINE = [...FRONTS, 'workers'];

/** What each folder may not import. Later entries win, so a folder repeats its parent's list. */
const FORBIDDEN_IMPORTS = {
  app: ['cli', 'agent'],
  cli: ['app'],
  agent: ['app', 'cli'],
  workers: FRONTS,
  engine: OUTSIDE_ENGINE,
  'engine/agent': [...OUTSIDE_ENGINE, 'driver', 'compile', 'toolchain'],
  'engine/driver': [...OUTSIDE_ENGINE, 'runtime', 'process'],
  'engine/process': [...OUTSIDE_ENGINE, 'driver', 'compile', 'toolchain'],
  'engine/runtime': [...OUTSIDE_ENGINE, 'driver', 'compile', 'toolchain', 'process'],
  'engine/compile': [...OUTSIDE_ENGINE, 'driver', 'runtime', 'process'],
  'engine/toolchain': [...OUTSIDE_ENGINE, 'driver', 'runtime', 'process', 'compile', 'codegen', 'ir'],
  'engine/formats': [...OUTSIDE_ENGINE, 'driver', 'runtime', 'process', 'compile', 'toolchain'],
  'engine/codegen': [...OUTSIDE_ENGINE, 'driver', 'runtime', 'process', 'compile', 'toolchain'],
  'engine/ir': [...OUTSIDE_ENGINE, 'driver', 'runtime', 'process', 'compile', 'toolchain', 'codegen', 'formats'],
};

function importDirection([folder, forbidden]) {
  const patterns = [
    {
      regex: `^(\\.\\./)+(${forbidden.join('|')})/`,
      message: 'Imports run one way: see docs/architecture.md.',
    },
  ];
  if (/^(engine|app)/.test(folder)) patterns.push({ regex: '^node:', message: 'This code runs in browsers too.' });
  return {
    files: [`${folder}/**/*.{ts,tsx}`],
    ignores: TESTS,
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
}

export default defineConfig(
  globalIgnores(['build', 'dist', 'public/toolchain', 'test-results', 'playwright-report']),
  js.configs.recommended,
  { files: ['**/*.js'], languageOptions: { globals: globals.node } },
  { files: ['**/*.{ts,tsx}'], extends: [tseslint.configs.recommended] },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: TESTS,
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      '@typescript-eslint/no-unnecessary-condition': ['error', { allowConstantLoopConditions: true }],
    },
  },
  { files: ['app/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },
  ...Object.entries(FORBIDDEN_IMPORTS).map(importDirection),
);
