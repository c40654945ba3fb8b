/** The script of 404.html. A link whose `#` has become `%23` names no file, and many hosts then show that page. */
import { mendedPath } from '../../engine/share/link-mark.ts';

const mended = mendedPath(location.pathname);
if (mended !== undefined) location.replace(mended);
