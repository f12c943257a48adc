/* The sandbox preset: a still, flat field for a host's own bodies, under gravity alone. */
#include "config/config.h"
#include "config/number_text.h"
#include "config/settings.h"
#include "core/arguments.h"
#include "core/math/float_mode.h"

/* The force falls as 1/d, so every orbit round a mass M has the speed sqrt(G M). At this one a body
 * goes a quarter of a cell in a tick, which the mesh and the step both follow well. */
static const double ORBIT_CELLS_A_FLIP = 1;
/* How often a body at that speed could cross the field in a life. */
static const double CROSSINGS = 4;

static const double LEAST_MASS = 1e-3, MOST_MASS = 1e15;

bpt_status bpt_config_sandbox(bpt_config *config, double mass)
{
    EXACT_FLOATS;
    REQUIRE(config);
    if (!(mass >= LEAST_MASS && mass <= MOST_MASS)) {
        const numeral given = numeral_of(mass);
        return FAIL(BPT_ERROR_ARGUMENT, "a sandbox's total mass must be from 0.001 to 1e15, not %s",
                    given.text);
    }
    parameters p = config->values;
    p.skin = SKIN_FLAT;
    p.expansion = p.cooling = p.mergers = p.stars = p.wells = p.feedback = 0;
    p.ripple_rms = 0;
    p.bodies = 1;
    p.gravity = ORBIT_CELLS_A_FLIP * ORBIT_CELLS_A_FLIP / mass;
    settings planned;
    TRY(settings_of(&p, &planned));
    p.life = CROSSINGS * planned.scale.side / ORBIT_CELLS_A_FLIP;
    config->values = p;
    return BPT_OK;
}
