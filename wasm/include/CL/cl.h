#include <level_zero/ze_api.h>
