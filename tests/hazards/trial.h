/* What the hazard tests share: small steered universes, hosts that misbehave, and snapshots. */
#ifndef BPT_TESTS_HAZARDS_TRIAL_H
#define BPT_TESTS_HAZARDS_TRIAL_H

#include "hazards/looks.h"
#include "hazards/steering.h"
#include "support/folder.h"
#include "support/forge.h"
#include "support/testing.h"
#include "support/universes.h"

#include <stdatomic.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* 1,024 bodies and a life of 64 ticks, with stars, wells and mergers. */
#define TINY "model_level=3 star_budget=5000"

/* Ticks that are the same for every config. */
enum { DATA_NOVA = 96, BIRTH = 160 };

bpt_host host_of_threads(uint32_t threads);
/* Starts a thread for each job, so that they all run at once on any number of cores. */
bpt_host host_of_eager_jobs(uint32_t threads);

/* An allocator's books. */
typedef struct purse {
    atomic_long calls, blocks;
    atomic_size_t bytes, peak;
    long refused_call; /* Counted from 1; 0 refuses none. */
} purse;

/* Its blocks lie at odd addresses and come filled with rubbish. */
bpt_host host_of_purse(purse *purse, uint32_t threads);

/* At tick 0, with the same commands queued for the same settings. */
bpt_universe *steered_universe(const char *settings, const bpt_host *host);
void step_to(bpt_universe *universe, uint32_t tick);
uint32_t last_tick(const bpt_universe *universe);
/* Runs to dissipation, destroys the universe, and returns its last digest. */
uint64_t finish(bpt_universe *universe);

/* The caller frees its bytes, which have FORGING_ROOM to grow. */
forgery snapshot_of(const bpt_universe *universe);
enum { FORGING_ROOM = 4096 };

/* Asserts that nothing looks wrong, and returns its hash. */
uint64_t looks_of(const bpt_universe *universe, bpt_scene *scene);

#endif
