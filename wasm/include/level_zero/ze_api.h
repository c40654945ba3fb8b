// A fatal warning spares the user the errors that would follow. The #error is for -w, which silences it.
#pragma once
#pragma clang diagnostic fatal "-W#warnings"
#warning syclpad has no backend interoperability: programs cannot call Level Zero or OpenCL
#error syclpad has no backend interoperability: programs cannot call Level Zero or OpenCL
