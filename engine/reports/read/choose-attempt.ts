/** Completes an issue's attempts from what else it says, and picks the one that failed. */
import { parseScript } from '../../driver/script/parse-script.ts';
import { joinCommandLine } from '../../driver/split-command.ts';
import { readCMake, settingsIn } from '../../project-files/cmake/read-cmake.ts';
import { commandsOf } from '../../project-files/recipe.ts';
import { type Attempt, groupAttempts, inputsOf, MOST_ATTEMPTS } from './attempts.ts';
import type { FoundCommand } from './commands.ts';
import type { FoundFile } from './files.ts';
import type { Line } from './lines.ts';
import type { Sighting } from './symptoms.ts';

export interface FoundAttempt extends Attempt {
  readonly title: string;
  /** Where it comes from, and what was added to it. */
  readonly reasons: readonly string[];
}

export interface Evidence {
  /** Those outside the files. */
  readonly lines: readonly Line[];
  readonly files: readonly FoundFile[];
  readonly commands: readonly FoundCommand[];
  readonly sightings: readonly Sighting[];
}

const SELECTION = /\b(ONEAPI_DEVICE_SELECTOR|SYCL_DEVICE_FILTER|SYCL_BE|SYCL_DEVICE_TYPE)=["']?([\w*:,;!.]*[\w*])/;
const FAILURE = /\berror\b|abort|segmentation|exception|terminate called|assertion|FAILED|core dumped|\bfails\b/i;

/** At least one, with the likeliest to fail at `chosen`. */
export function findAttempts(evidence: Evidence, notes: Set<string>): { attempts: FoundAttempt[]; chosen: number } {
  const typed = groupAttempts(evidence.commands);
  // A sentence that says "with icpx -fsycl" counts only where no whole command is given.
  const whole = typed.filter(({ steps }) => steps.some((step) => inputsOf(step).length > 0));
  const builds = whole.length > 0 ? whole : typed.filter(({ steps }) => steps.length > 0);
  const runs = typed.filter(({ steps }) => steps.length === 0);
  const shown = builds.map((attempt) => ({
    ...attempt,
    title: titleOf(attempt),
    reasons: [`From ${linesOf(attempt.lines)}.`],
  }));
  const inferred = (builds.length > 0 ? [] : inferredBuilds(evidence, notes)).flatMap((build): FoundAttempt[] =>
    runs.length > 0
      ? runs.map(({ run, lines }) => ({ ...build, run, lines, title: `${build.title}, run at ${linesOf(lines)}` }))
      : [build],
  );

  // lit prints each command twice, and people repeat theirs.
  const distinct = new Map<string, FoundAttempt>();
  for (const attempt of [...shown, ...inferred].map((found) => withVariables(found, evidence))) {
    const earlier = distinct.get(scriptOf(attempt));
    distinct.set(scriptOf(attempt), earlier ? { ...earlier, lines: [...earlier.lines, ...attempt.lines] } : attempt);
  }
  const failures = lastCommandsBefore(
    evidence,
    evidence.lines.filter(({ text }) => FAILURE.test(text)),
  );
  const symptoms = lastCommandsBefore(
    evidence,
    evidence.sightings.flatMap(({ lines }) => lines),
  );
  const scored = [...distinct].map(([script, attempt], order) => {
    const suits = evidence.sightings.some(({ symptom }) => symptom.attempt?.test(script.slice(0, 4000)));
    const isFollowed = (by: ReadonlySet<number>): boolean => attempt.lines.some((line) => by.has(line));
    const why = suits
      ? 'it can show the reported error'
      : isFollowed(symptoms) || isFollowed(failures)
        ? 'an error follows it'
        : undefined;
    return {
      attempt,
      order,
      why,
      score: 4 * Number(suits) + 2 * Number(isFollowed(symptoms)) + Number(isFollowed(failures)),
    };
  });
  const kept = scored.sort((a, b) => b.score - a.score).slice(0, MOST_ATTEMPTS);
  if (scored.length > kept.length)
    notes.add(`Of ${scored.length} builds, the ${MOST_ATTEMPTS} likeliest to have failed are offered.`);
  const [best] = kept;
  const attempts = kept.toSorted((a, b) => a.order - b.order);
  return {
    attempts: attempts.map((entry) => {
      const choice =
        entry === best && kept.length > 1
          ? [`Of ${kept.length} attempts this is proposed, since ${entry.why ?? 'it is the first'}.`]
          : [];
      return { ...entry.attempt, reasons: [...entry.attempt.reasons, ...choice] };
    }),
    chosen: attempts.findIndex((entry) => entry === best),
  };
}

/** The lines of the commands that printed these lines. */
function lastCommandsBefore({ commands }: Evidence, lines: readonly Line[]): Set<number> {
  const numbers = commands.map(({ line }) => line).sort((a, b) => a - b);
  return new Set(lines.slice(0, 1000).flatMap(({ number }) => numbers.findLast((line) => line <= number) ?? []));
}

function inferredBuilds({ lines, files, sightings }: Evidence, notes: Set<string>): FoundAttempt[] {
  const build = (script: string, title: string, reason: string): FoundAttempt[] =>
    groupAttempts(parseScript(script).commands.map((command) => ({ ...command, folder: '/' }))).map((attempt) => ({
      ...attempt,
      lines: [],
      title,
      reasons: [reason],
    }));

  const named = files.map(({ name, text }, index) => ({
    name: name ?? (index === 0 ? 'main.cpp' : `source${index}.cpp`),
    text,
  }));
  const calls = lines.filter(({ text }) => /\bcmake /.test(text)).map(({ text }) => text);
  const cmake = readCMake({ files: named, dataFiles: [] }, settingsIn(calls.join(' ')));
  for (const remark of cmake.remarks.filter((text) => !text.endsWith('is not among the files')).slice(0, 10))
    notes.add(remark);
  const described = cmake.recipes.slice(0, MOST_ATTEMPTS).flatMap((recipe) => {
    const { command, remarks } = commandsOf(recipe, [], { compilesApart: true });
    for (const remark of remarks.filter((text) => !text.endsWith('outside the project'))) notes.add(remark);
    return build(
      command,
      `The target ${recipe.name} of CMakeLists.txt`,
      'The report shows no compiler command, so these come from its CMakeLists.txt.',
    );
  });
  if (described.length > 0) return described;

  const mentioned = lines.flatMap(({ number, text }) =>
    Array.from(text.matchAll(/-fsycl-targets=[\w,*-]*\w/g), ([flag]) => ({ flag, number })),
  );
  const spoken = mentioned
    .slice(0, MOST_ATTEMPTS)
    .flatMap(({ flag, number }) =>
      build(
        `clang++ -fsycl ${flag}`,
        flag,
        `The report shows no compiler command, but line ${number} names these targets.`,
      ),
    );
  const flags = sightings.find(({ symptom }) => symptom.flags)?.symptom.flags;
  const reason = `The report shows no compiler command${flags === undefined ? '' : ', and this one can show its error'}.`;
  return flags === undefined && spoken.length > 0
    ? spoken
    : [...spoken, ...build(`clang++ -fsycl ${flags ?? ''}`, 'A stock command', reason)];
}

/** A selection variable that is only spoken of, or that the error implies, goes to runs that set none. */
function withVariables(attempt: FoundAttempt, { lines, commands, sightings }: Evidence): FoundAttempt {
  if (commands.some(({ variables }) => Object.keys(variables).some((name) => SELECTION.test(`${name}=x`))))
    return attempt;
  const line = lines.find(({ text }) => SELECTION.test(text));
  const [, name, value = ''] = SELECTION.exec(line?.text ?? '') ?? [];
  const added =
    name === undefined ? sightings.find(({ symptom }) => symptom.variables)?.symptom.variables : { [name]: value };
  if (!added) return attempt;
  const reason = `${Object.keys(added).join()} is set ${line ? `as line ${line.number} says` : 'as the error implies'}.`;
  return {
    ...attempt,
    variables: { ...attempt.variables, ...added },
    run: attempt.run && { ...attempt.run, variables: { ...attempt.run.variables, ...added } },
    reasons: [...attempt.reasons, reason],
  };
}

function scriptOf({ steps, run, variables }: Attempt): string {
  const assignments = Object.entries(run?.variables ?? variables).map(([name, value]) => `${name}=${value} `);
  const lines = steps.map(({ tool, args }) => joinCommandLine([tool, ...args.flatMap(({ words }) => words)]));
  return [...lines, `${assignments.join('')}./program ${run?.words.slice(1).join(' ') ?? ''}`].join('\n');
}

function titleOf(attempt: Attempt): string {
  const script = scriptOf(attempt);
  const targets = /-fsycl-targets=(\S+)/.exec(script)?.[1]?.replace(/-[^,]*/g, '');
  const details = [targets, SELECTION.exec(script)?.[0], attempt.steps.at(-1)?.output?.replace(/^.*\//s, '')];
  const line = attempt.lines.at(-1) ?? 0;
  return [`Line ${line}`, ...details].filter(Boolean).join(' · ').slice(0, 120);
}

function linesOf(numbers: readonly number[]): string {
  const distinct = [...new Set(numbers)];
  return `line${distinct.length > 1 ? 's' : ''} ${distinct.length > 4 ? `${Math.min(...distinct)} to ${Math.max(...distinct)}` : distinct.join(', ')}`;
}
