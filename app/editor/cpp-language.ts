/** Monaco's C++, loaded with the editor so that the first lines can be coloured at once. */
import { languages } from 'monaco-editor/editor';
import { conf, language } from 'monaco-editor/languages/definitions/cpp/cpp';

/** Keywords of Microsoft's dialects, which are everyday names in SYCL. */
const NOT_KEYWORDS =
  /^(abstract|amp|array|cpu|delegate|each|event|finally|generic|in|interface|internal|literal|partial|property|ref|sealed|where)$/;

const keywords = language.keywords.filter((word) => !NOT_KEYWORDS.test(word));

languages.register({ id: 'cpp' });
languages.setLanguageConfiguration('cpp', conf);
languages.setMonarchTokensProvider('cpp', { ...language, keywords });
