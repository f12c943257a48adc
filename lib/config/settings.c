/* The scale model: how the parameters become each module's settings. */
#include "config/settings.h"

#include "core/math/exact.h"
#include "core/status.h"
#include "stars/imf.h"

#include <math.h>

/* Lengths and times are stated for this model level, and shrink by half with each level below. */
enum { FULL_MODEL_LEVEL = 6, FULL_CLOUD_CELLS = 8, FULL_LIFE_FLIPS = 128, FULL_CELLS = 65536 };

/* Makes the Jeans condition read: cold gas * sqrt(mass / area) > FULL_GATE. */
static const double FULL_SOUND_SPEED = 0.008378;
static const double FULL_GATE = 160;
/* The default, at which about as many stars form as are due. */
static const double USUAL_RIPPLE_RMS = 8;
/* A body that passes the gate alone keeps this share as gas, so that a few heavy bodies on a wide
 * field do not all turn to stars. Fewer than COARSEST_BODIES are likely a stand-in for the host's
 * own, and raise the gate no further. */
static const double LONE_BODY_GAS = 0.75;
static const double COARSEST_BODIES = 16000;
/* The share of all mass that the drawn stars are meant to take up. */
static const double STAR_MASS_SHARE = 0.565;
/* The cells to a Sun at which a supernova reaches `feedback_reach` cells. */
static const double REACH_CELLS_PER_SUN = 3.8;
/* A hot halo covers most of its galaxy, whose size is the same at every model level. */
static const double HALO_REACHES = 1.5;
/* A cloud's new metals are mixed into its bodies this many times in a life. */
enum { MIXINGS_PER_LIFE = 16 };
/* A well takes on its bodies' velocity this many times as fast as it closes on their centre. */
static const double FRICTION_OVER_SETTLING = 8;

/* What lengths and times are multiplied by: 1 at the full model level. */
static double shrinkage(const parameters *p)
{
    return 1.0 / (1 << (FULL_MODEL_LEVEL - (int)p->model_level));
}

/* Parameters that count flips or ticks count those of the default life. One of them is this many
 * of the universe's own, so results do not follow the length of a tick. */
static double stretch(const parameters *p)
{
    return p->life / FULL_LIFE_FLIPS;
}

static uint32_t field_side(const parameters *p)
{
    return (UINT32_C(4) << (int)p->model_level) * (uint32_t)p->span;
}

static double cells_in_all(const parameters *p)
{
    return (double)field_side(p) * field_side(p);
}

static double cloud_cells(const parameters *p)
{
    return FULL_CLOUD_CELLS * shrinkage(p);
}

/* The gate over FULL_GATE. It shrinks as a cloud's side does. */
static double gate_share(const parameters *p)
{
    const double body = cells_in_all(p) / max_f64(p->bodies, COARSEST_BODIES);
    const double lone_gate = LONE_BODY_GAS * body * exact_sqrt(body) / cloud_cells(p);
    return max_f64(shrinkage(p), lone_gate / FULL_GATE);
}

/* The Jeans mass goes as the cube of this times the life. */
static double usual_sound_speed(const parameters *p)
{
    return FULL_SOUND_SPEED * (FULL_LIFE_FLIPS / p->life) * exact_pow(gate_share(p), 1.0 / 3);
}

/* A rough fit: deeper ripples and colder gas both bring more clouds past the gate. */
static double collapse_ease(const parameters *p)
{
    const double coldness = usual_sound_speed(p) / p->sound_speed;
    return p->ripple_rms / USUAL_RIPPLE_RMS * coldness * coldness * coldness;
}

parameters parameters_resolved(const parameters *given)
{
    parameters p = *given;
    if (p.model_level == AUTO) p.model_level = min_f64(p.level, FULL_MODEL_LEVEL);
    if (p.bodies == AUTO) p.bodies = cells_in_all(&p);
    if (p.life == AUTO) p.life = FULL_LIFE_FLIPS * shrinkage(&p);
    if (p.gravity == AUTO) p.gravity = expansion_of(p.pin_head, p.life, true).gravity;
    if (p.sound_speed == AUTO) p.sound_speed = usual_sound_speed(&p);
    return p;
}

static skin skin_from(const parameters *p)
{
    return p->skin == SKIN_FLAT ? skin_flat(field_side(p)) : skin_torus(field_side(p), p->hole);
}

static bpt_scale scale_from(const parameters *p)
{
    const skin shape = skin_from(p);
    const double tiles = p->span * p->span;
    const double true_stars = bpt_law_true_stars(p->level);
    /* Without stars, clouds still set gas aside for their wells at the budget's rate. */
    const double due =
        (true_stars > 0 ? min_f64(true_stars, p->star_budget) : p->star_budget) * tiles;
    return (bpt_scale){
        .size = sizeof(bpt_scale),
        .side = shape.side,
        .cloud_side = (uint32_t)(shape.side / cloud_cells(p)),
        .life_ticks = (uint32_t)p->life * BPT_TICKS_PER_FLIP,
        .ring_radius = shape.ring_radius,
        .tube_radius = shape.tube_radius,
        .eccentricity = shape.eccentricity,
        .gravity = p->gravity,
        .light_speed = FULL_LIFE_FLIPS * shrinkage(p),
        .gyr_per_tick = LIFE_GYR / (p->life * BPT_TICKS_PER_FLIP),
        .true_stars = true_stars * tiles,
        .drawn_stars = true_stars > 0 ? due : 0,
        .star_mult = true_stars > 0 ? true_stars * tiles / due : 1,
        .cells_per_sun = STAR_MASS_SHARE * cells_in_all(p) / (due * bpt_law_imf_mean(false)),
    };
}

static matter_settings matter_from(const parameters *p, const settings *so_far)
{
    const expansion_moment birth = expansion_at(&so_far->expansion, 0);
    const double sites = floor(p->wells * p->site_density * cells_in_all(p) / FULL_CELLS + 0.5);
    return (matter_settings){
        .seed = p->seed,
        .skin = skin_from(p),
        .cloud_side = so_far->scale.cloud_side,
        .bodies = (uint32_t)p->bodies,
        /* In so long a life a flip changes little: each search would find what the last one did. */
        .round_ticks = galaxy_survey_ticks(so_far->scale.life_ticks),
        .well_sites = (uint32_t)sites,
        .cooling = p->cooling != 0,
        .mergers = p->mergers != 0,
        .clouds = p->cooling + p->stars + p->wells > 0,
        .gravity = p->gravity,
        .light_speed = so_far->scale.light_speed,
        .ripple_rms = p->ripple_rms,
        .ripple_smoothing = p->ripple_smoothing,
        .ripple_cutoff = p->ripple_cutoff * cloud_cells(p) / TWO_PI,
        .birth_scale = birth.scale,
        .birth_growth = birth.growth,
        .birth_momentum = birth.momentum,
        .cooling_overdensity = p->cooling_overdensity,
        .cooling_rate = p->cooling_rate / p->life,
        .merger_radius = p->merger_radius,
        .merger_softening = p->merger_softening,
        .merger_mass_limit = p->merger_mass_limit,
        .site_mass = p->site_mass,
        .well_merger_radius = p->well_merger_radius,
        .well_trigger = p->well_trigger,
        .well_radiated = p->well_radiated,
        .salpeter_time = p->salpeter_time / LIFE_GYR * p->life,
    };
}

static stars_settings stars_from(const parameters *p, const settings *so_far)
{
    const bpt_scale *scale = &so_far->scale;
    return (stars_settings){
        .seed = p->seed,
        .bodies = (uint32_t)p->bodies,
        .cloud_side = scale->cloud_side,
        .final_tick = timeline_milestone(so_far->timeline, BPT_MILESTONE_FINAL_WELL),
        .mixing_ticks = max_u32(scale->life_ticks / MIXINGS_PER_LIFE, 1),
        .survey_ticks = so_far->matter.round_ticks,
        .cloud_area = cloud_cells(p) * cloud_cells(p),
        .gravity = p->gravity,
        .gyr_per_tick = scale->gyr_per_tick,
        .drawn_stars = p->stars * scale->drawn_stars,
        .cells_per_sun = scale->cells_per_sun,
        .sound_speed = p->sound_speed,
        .infall_heating = p->expansion * p->infall_heating,
        .set_aside_share = 1 - exact_exp(-scale->gyr_per_tick / p->depletion_time),
        .collapse_ease = collapse_ease(p),
        .stellar_well_share = p->stellar_well_share,
        .yield = p->metal_yield * imf_mass_share_above(SUPERNOVA_FROM_SUNS),
        .background_share = p->background_share,
        .metal_free_below = p->metal_free_below * SOLAR_METALS,
        .shielding_metals = p->shielding_metals * SOLAR_METALS,
    };
}

static galaxies_settings galaxies_from(const parameters *p, const settings *so_far)
{
    const uint32_t ticks = so_far->stars.survey_ticks;
    const double e_folds = p->well_friction * ticks / stretch(p);
    return (galaxies_settings){
        .wells = so_far->matter.well_sites,
        .first_tick = PHYSICAL_NOVA_TICK,
        .life_ticks = so_far->scale.life_ticks,
        .survey_ticks = ticks,
        .settling = (1 - exact_exp(-e_folds)) / (ticks * TICK_FLIPS),
        .friction = 1 - exact_exp(-FRICTION_OVER_SETTLING * e_folds),
        .well_share = p->well_share,
    };
}

static feedback_settings feedback_from(const parameters *p, const bpt_scale *scale)
{
    const double cells_per_sun = scale->cells_per_sun;
    return (feedback_settings){
        .cells_per_sun = cells_per_sun,
        .supernova_reach = p->feedback_reach * exact_sqrt(cells_per_sun / REACH_CELLS_PER_SUN),
        .well_reach = p->feedback_reach * shrinkage(p),
        .halo_reach = p->feedback_reach * HALO_REACHES,
        .heating_flips = p->heating_time * stretch(p),
        .well_coupling = p->well_coupling,
        .light_speed = scale->light_speed * shrinkage(p) / stretch(p),
        .push_flips = TICK_FLIPS * stretch(p),
    };
}

static bpt_status check_together(const parameters *p, const settings *made)
{
    if (made->stars.drawn_stars > BPT_MAX_DRAWN_STARS)
        return FAIL(BPT_ERROR_LIMIT,
                    "star_budget %.0f at span %.0f makes %.0f drawn stars; the limit is %.0f",
                    p->star_budget, p->span, made->stars.drawn_stars, (double)BPT_MAX_DRAWN_STARS);
    return BPT_OK;
}

bpt_status settings_of(const parameters *given, settings *settings)
{
    const parameters p = parameters_resolved(given);
    settings->scale = scale_from(&p);
    settings->timeline = (timeline){settings->scale.life_ticks};
    settings->expansion = expansion_of(p.pin_head, p.life, p.expansion != 0);
    settings->expansion.gravity = p.gravity;
    settings->matter = matter_from(&p, settings);
    settings->stars = stars_from(&p, settings);
    settings->galaxies = galaxies_from(&p, settings);
    settings->feedback = feedback_from(&p, &settings->scale);
    return check_together(&p, settings);
}
