/* What the rest of the module needs to know of the gate and the draw. */
#ifndef BPT_STARS_FORM_H
#define BPT_STARS_FORM_H

#include "stars/stars.h"

/* One cloud's work in one tick. Its lots are drawn into the unused end of the list. */
typedef struct cloud_draw {
    uint32_t cloud;
    uint32_t stars; /* 0 where none can form, and the well alone is fed. */
    uint32_t first_lot, lots;
    bool metal_free;
} cloud_draw;

/* The value of stars.gate. */
double form_gate(const stars_settings *settings);
/* The value of stars.draws_owed. */
double form_draws_owed(const stars *stars);
/* The most lots that the next tick can draw. */
uint32_t form_most_draws(const stars_settings *settings, double draws_owed, double total_mass);

#endif
