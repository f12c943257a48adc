/* Steering a living universe with commands stamped with a tick. */
#ifndef BPT_COMMANDS_H
#define BPT_COMMANDS_H

#include "universe.h"

BPT_BEGIN

BPT_END

#endif
