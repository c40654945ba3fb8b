/** What opening some files would offer. */
import { setUpProgram, surveyFiles } from '../../engine/project-files/programs.ts';

export const MAIN = 'int main() {}';

export function openTexts(texts: Record<string, string>, settings = {}) {
  const files = Object.entries(texts).map(([name, text]) => ({ name, text }));
  const survey = surveyFiles({ files, dataFiles: [] }, settings);
  const setups = survey.programs.map((program) => setUpProgram(survey.contents, program));
  return {
    ...survey,
    setups,
    commands: setups.map(({ project }) => project.command),
    all: [...survey.remarks, ...setups.flatMap(({ remarks }) => remarks)],
  };
}

export const openCMake = (text: string, others = {}, settings = {}) =>
  openTexts({ 'CMakeLists.txt': text, 'a.cpp': MAIN, ...others }, settings);
