// A fatal warning spares the user the errors that would follow. The #error is for -w, which silences it.
#pragma once
#pragma clang diagnostic fatal "-W#warnings"
#warning syclpad does not include oneMKL or oneMath: they are native libraries, which cannot run in a browser
#error syclpad does not include oneMKL or oneMath: they are native libraries, which cannot run in a browser
