/* What a config's parameters come to: the settings of each module. */
#ifndef BPT_CONFIG_SETTINGS_H
#define BPT_CONFIG_SETTINGS_H

#include "config/parameters.h"
#include "feedback/feedback.h"
#include "galaxies/galaxies.h"
#include "nova/expansion.h"
#include "nova/timeline.h"

typedef struct settings {
    bpt_scale scale;
    timeline timeline;
    expansion expansion;
    matter_settings matter;
    stars_settings stars;
    galaxies_settings galaxies;
    feedback_settings feedback;
} settings;

/* Works out each parameter that is AUTO. */
parameters parameters_resolved(const parameters *given);

/* Refuses parameters that are each in range but cannot go together. */
bpt_status settings_of(const parameters *given, settings *settings);

#endif
