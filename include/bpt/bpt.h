/* libbpt: a toy universe from Binary Pulse Theory. This header includes all the others. */
#ifndef BPT_BPT_H
#define BPT_BPT_H

#include "background.h"
#include "base.h"
#include "commands.h"
#include "config.h"
#include "contents.h"
#include "diagnostics.h"
#include "files.h"
#include "galaxies.h"
#include "json.h"
#include "laws.h"
#include "painting.h"
#include "player.h"
#include "records.h"
#include "render.h"
#include "scene.h"
#include "snapshot.h"
#include "stats.h"
#include "task.h"
#include "universe.h"
#include "workers.h"

#endif
