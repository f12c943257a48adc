/* Configs and reports as JSON. */
#ifndef BPT_JSON_H
#define BPT_JSON_H

#include "universe.h"

BPT_BEGIN

BPT_END

#endif
