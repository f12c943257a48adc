/* The mass of stars drawn, against the depletion law. */
#include "support/lot_balance.h"

#include "support/staged.h"

enum { CLOUD_SIDE = 32, CLOUD_CELLS = 8, CLOUDS = CLOUD_SIDE * CLOUD_SIDE };

/* A slow depletion makes each cloud heavy enough to afford the heaviest lot. */
#define SETTINGS OPEN_GATE "depletion_time=1000"
static const double SHARE_A_TICK = 11.0 / 512 / 1000; /* To a part in 10^5. */
static const double CELLS_A_STAR = 0.565 * 65536 / 25000;

double lot_balance(double stars_a_tick, uint32_t ticks)
{
    static bpt_body bodies[CLOUDS];
    for (int row = 0; row < CLOUD_SIDE; row++) {
        for (int column = 0; column < CLOUD_SIDE; column++) {
            bpt_body *body = &bodies[row * CLOUD_SIDE + column];
            *body = staged_body(CLOUD_CELLS * column, CLOUD_CELLS * row,
                                stars_a_tick * CELLS_A_STAR / SHARE_A_TICK);
            body->metals = 0.01F;
        }
    }
    bpt_universe *universe = staged(SETTINGS, bodies, CLOUDS);
    double set_aside = 0;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        set_aside += ledger_of(universe).gas * SHARE_A_TICK;
        assert_ok(bpt_universe_step(universe, 1));
    }
    const double born = stats_of(universe).suns_formed * universe->settings.scale.cells_per_sun;
    bpt_universe_destroy(universe);
    return born / set_aside;
}
