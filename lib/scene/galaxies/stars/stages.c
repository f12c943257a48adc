/* Tabulating the classes and stages from the laws of stars. */
#include "scene/galaxies/stars/stages.h"

#include "core/math/exact.h"
#include "scene/galaxies/model/model.h"
#include "stars/imf.h"

#include <bpt/scene_galaxies.h>

/* Lighter stars outlast a life. They fall in classes of equal number, few enough for 32 bits. */
static const double MORTAL_FROM_SUNS = 0.9;
enum { IMMORTAL_CLASSES = 24, GIANT_CLASSES = 19, SUPERGIANT_CLASSES = 11 };
static const double HEAVIEST_SUNS = 150, YOUNG_FROM_SUNS = 2.2, CLUSTERED_FROM_SUNS = 5;

/* The largest galaxies resolve into the most stars, and the rest in proportion. */
static const double LARGEST_OVER_TYPICAL = 6;

/* No stage is shown for less than these, in ticks, or stars would flicker as the universe plays. */
static const double LEAST_LIFETIME = 2, LEAST_STAGE = 0.5;
static const double BIRTH_FADE = 0.6, DEATH_TIME = 0.6, SHELL_TIME = 1.2, WHITE_DWARF_YOUTH = 24;
/* A giant's light grows by this factor in one stage. */
static const double GIANT_STEP = 4;

static const double SUN_KELVIN = 5772;
/* Planck's h c / k over 400 and 800 nm. Young stars are weighed in the blue and old ones in the
 * red, as the familiar photographs show them. */
static const double BLUE_KELVIN = 35970, RED_KELVIN = 17985;

static const double FAINTEST_LIGHT = 1e-6;
static const double SATURATION = 1.15;
/* Blackbodies lie a little to the pink of sRGB's white. */
static const double WHITE_BALANCE[3] = {1, 1.035, 0.97};
/* A star's sphere grows as the root of its true radius, so that all fit between the stars. */
static const double SUN_DRAWN_RADIUS = 2e-10;

typedef struct nebula_look {
    float colour[3];
    float radius[2];
    double light; /* Over that of its star at the end. */
} nebula_look;

static const nebula_look PLANETARY_NEBULA = {{0.35F, 1.4F, 1.25F}, {1e-5F, 1.4e-4F}, 0.02};
static const nebula_look SUPERNOVA_REMNANT = {{1.45F, 0.6F, 0.95F}, {2e-4F, 3e-3F}, 0.03};
static const double SUPERNOVA_BRIGHTENING = 2;

/* Clouds of glowing hydrogen, from the few great ones to the many small. */
static const struct {
    double in_typical; /* How many a large galaxy makes in a life. */
    double ticks;      /* How long each lasts. */
    double share;      /* Of the young stars' light. */
    float radius[2];
} NURSERIES[] = {{6e3, 16, 0.035, {0.008F, 0.03F}},
                 {4e4, 12, 0.035, {0.003F, 0.009F}},
                 {4e5, 8, 0.003, {0.001F, 0.003F}}};
static const float HYDROGEN[3] = {1.85F, 0.42F, 0.73F};

double class_birth_suns(const star_class *class, double variety)
{
    return class->lightest * exact_pow(class->heaviest / class->lightest, variety);
}

/* The age by the laws of a star that is shown at an age. */
static double class_law_age(const star_class *class, double shown_gyr)
{
    life_knot last = {0, 0};
    for (uint32_t i = 0; i < class->knots; last = class->life[i++]) {
        const life_knot next = class->life[i];
        if (shown_gyr < next.shown_gyr)
            return last.law_gyr + (next.law_gyr - last.law_gyr) * (shown_gyr - last.shown_gyr) /
                                      (next.shown_gyr - last.shown_gyr);
    }
    return last.law_gyr + (shown_gyr - last.shown_gyr);
}

/* Most stars of a frame take one of the two short ways. */
star_look class_look(const star_class *class, double variety, double shown_gyr, double well_share)
{
    if (class->knots && shown_gyr < class->life[0].shown_gyr) return class->first_look;
    const double law_gyr = class_law_age(class, shown_gyr);
    if (!class->knots || shown_gyr >= class->life[class->knots - 1].shown_gyr)
        return star_at_age(class_birth_suns(class, variety), law_gyr, false, well_share);

    const double suns = class->lightest, lifetime = class->life[0].law_gyr;
    const star_light giant =
        light_of_giant(suns, (star_light){class->first_look.kelvin, class->first_look.luminosity},
                       (law_gyr - lifetime) / (GIANT_SHARE_OF_LIFETIME * lifetime));
    return (star_look){giant_kind(suns), suns, giant.kelvin, giant.suns};
}

double star_solar_radii(star_look look)
{
    if (!(look.kelvin > 0)) return 0;
    const double cooler = SUN_KELVIN / look.kelvin;
    return exact_sqrt(look.luminosity) * cooler * cooler;
}

double star_drawn_radius(star_look look)
{
    const double least_solar_radii = 0.004;
    return SUN_DRAWN_RADIUS * exact_sqrt(max_f64(star_solar_radii(look), least_solar_radii));
}

/* ---- Looks ---- */

typedef struct tabulating {
    stage_table *table;
    double bins_per_tick;
    /* Drawn light is this power of visible light. A galaxy of few stars needs it low, or one star
     * would outshine the rest. */
    double contrast;
} tabulating;

/* The share of a blackbody's light that the picture records, over the Sun's. */
static double visible_share(double kelvin, double band_kelvin)
{
    const double cooler = SUN_KELVIN / kelvin;
    return cooler * cooler * cooler * cooler * (exact_exp(band_kelvin / SUN_KELVIN) - 1) /
           (exact_exp(band_kelvin / kelvin) - 1);
}

static void store_colour(double kelvin, float colour[3])
{
    const double srgb_gamma = 2.2;
    double rgb[3];
    bpt_law_blackbody(kelvin, rgb);
    for (int c = 0; c < 3; c++)
        rgb[c] = exact_pow(rgb[c], srgb_gamma * SATURATION) * WHITE_BALANCE[c];
    for (int c = 0; c < 3; c++) colour[c] = (float)(3 * rgb[c] / (rgb[0] + rgb[1] + rgb[2]));
}

static star_look look_at(double suns, double law_gyr)
{
    return star_at_age(suns, law_gyr, false, 0);
}

/* For a star of the class that was added last. */
static stage_end end_of(const tabulating *job, star_look look, double dimming)
{
    const bool young = job->table->classes[job->table->class_count - 1].young;
    const double visible =
        look.luminosity * visible_share(look.kelvin, young ? BLUE_KELVIN : RED_KELVIN);
    const double light = max_f64(exact_pow(visible, job->contrast) * dimming, FAINTEST_LIGHT);
    stage_end end = {.log_light = (float)exact_log(light),
                     .radius = (float)star_drawn_radius(look)};
    store_colour(look.kelvin, end.colour);
    return end;
}

/* ---- Stages ---- */

static void add_stage(stage_table *table, star_stage stage)
{
    ASSERT(table->stage_count < MOST_STAGES);
    const double first = exact_exp(stage.ends[0].log_light),
                 last = exact_exp(stage.ends[1].log_light);
    const double folds = (double)stage.ends[1].log_light - stage.ends[0].log_light;
    stage.class = table->class_count - 1;
    stage.peak = (float)max_f64(first, last);
    stage.mean = (float)(__builtin_fabs(folds) > 1e-6 ? (last - first) / folds : first);
    uint32_t at = table->stage_count++;
    for (; at > 0 && table->stages[at - 1].peak < stage.peak; at--)
        table->stages[at] = table->stages[at - 1];
    table->stages[at] = stage;
}

static star_class *add_class(stage_table *table, star_class class)
{
    ASSERT(table->class_count < MOST_CLASSES);
    table->classes[table->class_count] = class;
    return &table->classes[table->class_count++];
}

static void add_immortals(const tabulating *job, double from_share, double to_share)
{
    const double lightest = imf_quantile(from_share, false),
                 heaviest = imf_quantile(to_share, false);
    add_class(job->table,
              (star_class){.lightest = lightest,
                           .heaviest = heaviest,
                           .per_sun = job->table->stars_per_sun * (to_share - from_share)});

    add_stage(job->table, (star_stage){.addressed = true,
                                       .shape = BPT_SHAPE_STAR,
                                       .varied = true,
                                       .to = 2 * GALAXY_AGE_BINS,
                                       .fade_in = BIRTH_FADE * job->bins_per_tick,
                                       .ends = {end_of(job, look_at(lightest, 0), 1),
                                                end_of(job, look_at(heaviest, 0), 1)}});
}

static void add_knot(star_class *class, double law_gyr, double least_gyr)
{
    ASSERT(class->knots < MOST_LIFE_KNOTS);
    const life_knot last = class->knots ? class->life[class->knots - 1] : (life_knot){0, 0};
    class->life[class->knots++] =
        (life_knot){last.shown_gyr + max_f64(law_gyr - last.law_gyr, least_gyr), law_gyr};
}

/* The giant's time is divided where its light has grown by like factors. */
static void plan_life(const tabulating *job, star_class *class)
{
    const double suns = class->lightest, tick_gyr = job->table->scale.gyr_per_tick;
    const double lifetime = main_sequence_gyr(suns), giant_gyr = GIANT_SHARE_OF_LIFETIME * lifetime;
    const double almost = 1 - 1e-9;
    const double first = look_at(suns, lifetime).luminosity;
    const double growth = look_at(suns, lifetime + almost * giant_gyr).luminosity / first;
    const int steps =
        (int)clamp(exact_log(growth) / exact_log(GIANT_STEP) + 1, 2, MOST_LIFE_KNOTS - 1);

    add_knot(class, lifetime, LEAST_LIFETIME * tick_gyr);
    for (int step = 1; step <= steps; step++) {
        const double way = (double)step / steps;
        /* A giant's 1 / L falls evenly, and a supergiant's L hardly changes. */
        const double progress =
            suns < SUPERNOVA_FROM_SUNS ? (1 - exact_pow(growth, -way)) / (1 - 1 / growth) : way;
        add_knot(class, lifetime + almost * progress * giant_gyr, LEAST_STAGE * tick_gyr);
    }
}

/* The star fades, or blazes and fades, inside a growing shell, and its remnant appears. */
static void add_death(const tabulating *job, const star_class *class, stage_end last)
{
    const double suns = class->lightest, tick = job->bins_per_tick;
    const life_knot death = class->life[class->knots - 1];
    const double from = death.shown_gyr / job->table->gyr_per_bin;
    const bool explodes = suns >= SUPERNOVA_FROM_SUNS;
    const double tick_gyr = job->table->scale.gyr_per_tick;
    const star_look remnant = look_at(suns, death.law_gyr + DEATH_TIME * tick_gyr);

    stage_end blaze = last;
    if (explodes) {
        const double blaze_kelvin = 12000;
        blaze.log_light += (float)exact_log(SUPERNOVA_BRIGHTENING);
        store_colour(blaze_kelvin, blaze.colour);
    }
    add_stage(job->table, (star_stage){.shape = BPT_SHAPE_STAR,
                                       .from = from,
                                       .to = from + DEATH_TIME * tick,
                                       .fade_out = 0.6 * DEATH_TIME * tick,
                                       .ends = {last, blaze}});

    const nebula_look *look = explodes ? &SUPERNOVA_REMNANT : &PLANETARY_NEBULA;
    star_stage shell = {.shape = BPT_SHAPE_SHELL,
                        .from = from,
                        .to = from + SHELL_TIME * tick,
                        .fade_in = 0.3 * SHELL_TIME * tick,
                        .fade_out = 0.7 * SHELL_TIME * tick};
    for (int end = 0; end < 2; end++) {
        shell.ends[end].log_light = last.log_light + (float)exact_log(look->light);
        shell.ends[end].radius = look->radius[end];
        memcpy(shell.ends[end].colour, look->colour, sizeof look->colour);
    }
    add_stage(job->table, shell);

    /* The search cannot afford to look for faint remnants all over the square of a cluster. */
    if (!(remnant.luminosity > 0) || class->clustering > 0) return;
    const double settled = from + WHITE_DWARF_YOUTH * tick, cold = settled + GALAXY_AGE_BINS;
    const stage_end ends[] = {
        end_of(job, remnant, 1),
        end_of(job, look_at(suns, class_law_age(class, settled * job->table->gyr_per_bin)), 1),
        end_of(job, look_at(suns, class_law_age(class, cold * job->table->gyr_per_bin)), 1)};
    add_stage(job->table, (star_stage){.addressed = true,
                                       .shape = BPT_SHAPE_STAR,
                                       .from = from,
                                       .to = settled,
                                       .fade_in = DEATH_TIME * tick,
                                       .ends = {ends[0], ends[1]}});
    add_stage(job->table, (star_stage){.addressed = true,
                                       .shape = BPT_SHAPE_STAR,
                                       .from = settled,
                                       .to = cold,
                                       .ends = {ends[1], ends[2]}});
}

/* One mass stands for the range: the middle one by number. */
static void add_mortals(const tabulating *job, double lightest, double heaviest)
{
    const double below = bpt_law_imf_cumulative(lightest, 0),
                 up_to = bpt_law_imf_cumulative(heaviest, 0);
    const double suns = imf_quantile((below + up_to) / 2, false);
    star_class *class = add_class(
        job->table,
        (star_class){.lightest = suns,
                     .heaviest = suns,
                     .per_sun = job->table->stars_per_sun * (up_to - below),
                     .first_look = look_at(suns, 0),
                     .young = suns >= YOUNG_FROM_SUNS,
                     .clustering = (float)progress(exact_log(suns / CLUSTERED_FROM_SUNS), 0, 1)});
    plan_life(job, class);

    /* A giant that is drawn out for a greater share of its life is dimmed for it. */
    const double shown_share =
        class->life[class->knots - 1].shown_gyr / class->life[0].shown_gyr - 1;
    const double giant_dimming = exact_pow(GIANT_SHARE_OF_LIFETIME / shown_share, 0.8);

    star_stage stage = {
        .addressed = true, .shape = BPT_SHAPE_STAR, .fade_in = BIRTH_FADE * job->bins_per_tick};
    stage.ends[1] = end_of(job, look_at(suns, 0), 1);
    for (uint32_t knot = 0; knot < class->knots; knot++) {
        stage.from = stage.to;
        stage.to = class->life[knot].shown_gyr / job->table->gyr_per_bin;
        stage.ends[0] = stage.ends[1];
        if (knot > 0)
            stage.ends[1] = end_of(job, look_at(suns, class->life[knot].law_gyr), giant_dimming);
        add_stage(job->table, stage);

        stage.fade_in = 0;
    }
    add_death(job, class, stage.ends[1]);
}

static void add_range(const tabulating *job, double lightest, double heaviest, int classes)
{
    for (int i = 0; i < classes; i++)
        add_mortals(job, lightest * exact_pow(heaviest / lightest, (double)i / classes),
                    lightest * exact_pow(heaviest / lightest, (double)(i + 1) / classes));
}

/* The light of the young or the old stars of one drawn Sun, times the bins of a life that it lasts.
 */
static double output_of(const stage_table *table, bool young)
{
    double output = 0;
    for (const star_stage *stage = table->stages; stage < table->stages + table->stage_count;
         stage++)
        if (table->classes[stage->class].young == young)
            output += table->classes[stage->class].per_sun * stage->mean *
                      max_f64(0, min_f64(stage->to, GALAXY_AGE_BINS) - stage->from);
    return output;
}

/* A galaxy of few stars has as few nebulae and clusters. */
static double plenty_of(const stage_table *table, double typical_suns)
{
    const double enough_stars = 1e8;
    return min_f64(1, table->stars_per_sun * typical_suns / enough_stars);
}

static void add_nurseries(const tabulating *job, double typical_suns)
{
    const double output = output_of(job->table, true), spread = 1.2;
    const double plenty = plenty_of(job->table, typical_suns);

    for (size_t i = 0; i < sizeof NURSERIES / sizeof *NURSERIES; i++) {
        const double per_sun = plenty * NURSERIES[i].in_typical / typical_suns;
        const double bins = NURSERIES[i].ticks * job->bins_per_tick;
        add_class(job->table,
                  (star_class){.per_sun = per_sun, .young = true, .clustering = 4, .nebula = true});
        star_stage stage = {.shape = BPT_SHAPE_HAZE,
                            .varied = true,
                            .to = bins,
                            .fade_in = 0.3 * bins,
                            .fade_out = 0.5 * bins};
        const double light = plenty * NURSERIES[i].share * output / (per_sun * 0.6 * bins);
        for (int end = 0; end < 2; end++) {
            stage.ends[end].log_light = (float)(exact_log(light) + (end ? spread : -spread));
            stage.ends[end].radius = NURSERIES[i].radius[end];
            memcpy(stage.ends[end].colour, HYDROGEN, sizeof HYDROGEN);
        }
        add_stage(job->table, stage);
    }
}

/* Balls of old stars, too tight to resolve, that swarm round a spheroid. */
static void add_globulars(const tabulating *job, double typical_suns)
{
    const double in_typical = 700, share = 0.012, spread = 1.3, kelvin = 5200;
    const double per_sun = plenty_of(job->table, typical_suns) * in_typical / typical_suns;
    const double light =
        share * output_of(job->table, false) / GALAXY_AGE_BINS * typical_suns / in_typical;
    add_class(job->table, (star_class){.per_sun = per_sun, .nebula = true});
    star_stage stage = {
        .shape = BPT_SHAPE_HAZE, .varied = true, .to = 2 * GALAXY_AGE_BINS, .fade_in = 2};
    for (int end = 0; end < 2; end++) {
        stage.ends[end].log_light = (float)(exact_log(light) + (end ? spread : -spread));
        stage.ends[end].radius = end ? 0.0016F : 0.0008F;
        store_colour(kelvin, stage.ends[end].colour);
    }
    add_stage(job->table, stage);
}

void stages_tabulate(stage_table *table, const capture *capture)
{
    const bpt_scale *scale = &capture->scale;
    if (scale->star_mult == table->scale.star_mult &&
        scale->life_ticks == table->scale.life_ticks &&
        scale->cells_per_sun == table->scale.cells_per_sun)
        return;
    table->scale = *scale;
    table->class_count = table->stage_count = 0;
    table->stars_per_sun = 0;
    if (!(scale->star_mult > 0 && scale->cells_per_sun > 0)) return;

    const double typical_suns = typical_galaxy_suns(capture);
    table->stars_per_sun = min_f64(scale->star_mult / imf_mean(false),
                                   BPT_MAX_GALAXY_STARS / (LARGEST_OVER_TYPICAL * typical_suns));
    table->gyr_per_bin = scale->gyr_per_tick * scale->life_ticks / GALAXY_AGE_BINS;
    const double decades = exact_log10(table->stars_per_sun * typical_suns);
    const tabulating job = {table, (double)GALAXY_AGE_BINS / scale->life_ticks,
                            0.3 + 0.6 * progress(decades, 2, 7)};

    const double immortal = bpt_law_imf_cumulative(MORTAL_FROM_SUNS, 0) / IMMORTAL_CLASSES;
    for (int i = 0; i < IMMORTAL_CLASSES; i++)
        add_immortals(&job, i * immortal, (i + 1) * immortal);
    add_range(&job, MORTAL_FROM_SUNS, SUPERNOVA_FROM_SUNS, GIANT_CLASSES);
    add_range(&job, SUPERNOVA_FROM_SUNS, HEAVIEST_SUNS, SUPERGIANT_CLASSES);
    add_nurseries(&job, typical_suns);
    add_globulars(&job, typical_suns);
}
