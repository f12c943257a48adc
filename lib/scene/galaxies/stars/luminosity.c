/* Summing the stages over a galaxy's history. */
#include "scene/galaxies/stars/luminosity.h"

#include "core/math/exact.h"

static const double LEVELS_PER_FOLD = 1.4426950408889634;

static const double MOST_YOUNG_GAIN = 10;

static void add_light(linear_rgb *sum, linear_rgb colour, double by)
{
    *sum = (linear_rgb){sum->red + colour.red * by, sum->green + colour.green * by,
                        sum->blue + colour.blue * by};
}

static linear_rgb mean_colour(const star_stage *stage)
{
    const float *first = stage->ends[0].colour, *last = stage->ends[1].colour;
    return rgb_lerp((linear_rgb){first[0], first[1], first[2]},
                    (linear_rgb){last[0], last[1], last[2]}, 0.5);
}

/* The births that are in a stage, with half of each fade. */
static birth_span shining_births(const star_stage *stage, double now)
{
    return (birth_span){.from = max_f64(0, now - stage->to + stage->fade_out / 2),
                        .to = min_f64(GALAXY_AGE_BINS, now - stage->from - stage->fade_in / 2)};
}

void light_by_birth_at(const stage_table *table, double now, light_by_birth *light)
{
    memset(light, 0, sizeof *light);
    for (uint32_t i = 0; i < table->stage_count; i++) {
        const star_stage *stage = &table->stages[i];
        const star_class *class = &table->classes[stage->class];
        linear_rgb *bins = !class->young   ? light->old
                           : class->nebula ? light->nebulae
                                           : light->young;
        const linear_rgb each = rgb_scaled(mean_colour(stage), class->per_sun * stage->mean);
        const birth_span span = shining_births(stage, now);
        for (int bin = (int)span.from; bin < span.to; bin++)
            add_light(&bins[bin], each, min_f64(span.to, bin + 1) - max_f64(span.from, bin));
    }
}

void luminosity_sum(const stage_table *table, const light_by_birth *by_birth,
                    const galaxy_model *model, luminosity *luminosity)
{
    linear_rgb total[COMPONENTS] = {0}, scattered_young = {0, 0, 0};
    const double thinning = galaxy_thinning(table, model);
    for (int bin = 0; bin < model->now && bin < GALAXY_AGE_BINS; bin++) {
        const double own = thinning * (model->own.before[bin + 1] - model->own.before[bin]);
        const double accreted =
            thinning * (model->accreted.before[bin + 1] - model->accreted.before[bin]);
        const double scattered = own * model->scattered[bin], kept = own - scattered;
        const double puffed = max_f64(scattered, own * model->puffed);
        add_light(&total[COMPONENT_YOUNG], by_birth->young[bin], kept);
        add_light(&total[COMPONENT_YOUNG], by_birth->nebulae[bin], kept);
        add_light(&scattered_young, by_birth->young[bin], scattered + accreted);
        add_light(&scattered_young, by_birth->nebulae[bin], scattered);
        add_light(&total[COMPONENT_OLD], by_birth->old[bin], (own - puffed) * (1 - CORE_SHARE));
        add_light(&total[COMPONENT_CORE], by_birth->old[bin], own * CORE_SHARE);
        add_light(&total[COMPONENT_SPHEROID], by_birth->old[bin],
                  puffed * (1 - CORE_SHARE) + accreted);
    }
    const double young = rgb_mean(total[COMPONENT_YOUNG]) + rgb_mean(scattered_young);
    const double old = rgb_mean(total[COMPONENT_OLD]) + rgb_mean(total[COMPONENT_CORE]) +
                       rgb_mean(total[COMPONENT_SPHEROID]);
    const double wanted = old * model->young_share / (1 - model->young_share);
    luminosity->young_gain = wanted > 0 ? wanted / (young + wanted / MOST_YOUNG_GAIN) : 1;
    total[COMPONENT_YOUNG] = rgb_scaled(total[COMPONENT_YOUNG], luminosity->young_gain);
    add_light(&total[COMPONENT_SPHEROID], scattered_young, luminosity->young_gain);

    double sum = 0;
    for (int i = 0; i < COMPONENTS; i++) sum += rgb_mean(total[i]);
    memcpy(luminosity->total, total, sizeof total);
    luminosity->gain = sum > 0 ? model->light / sum : 0;
    luminosity->stages = 0;
}

/* Counts a stage's stars in each component. */
static void count_stage(const stage_table *table, const star_stage *stage,
                        const galaxy_model *model, double stars[COMPONENTS])
{
    const birth_span all = shining_births(stage, model->now);
    for (star_family family = FAMILY_DISK; family < FAMILY_END; family++) {
        star_series series;
        if (!series_of(table, model, stage->class, family, &series)) continue;
        const double per_sun = series.per_sun * series.filling;
        for (birth_span span = {.to = all.from}; span.to < all.to;) {
            span = series_span(&series, model, span.to, all.to);
            const double born = per_sun * (births_before(series.births, span.to) -
                                           births_before(series.births, span.from));
            stars[family == FAMILY_CORE ? COMPONENT_CORE : COMPONENT_SPHEROID] +=
                born * span.scattered;
            stars[series.on_arms ? COMPONENT_YOUNG : COMPONENT_OLD] += born * (1 - span.scattered);
        }
    }
}

/* Enters each half of a stage at its own brightness, shared between the two nearest levels. */
static void enter_stage(const star_stage *stage, double gain, const double stars[COMPONENTS],
                        luminosity *into)
{
    const linear_rgb colour = mean_colour(stage);
    const double folds = (double)stage->ends[1].log_light - stage->ends[0].log_light;
    const double first_share = 1 / (1 + exact_exp(folds / 2));
    for (int half = 0; half < 2; half++) {
        const double log_light =
            exact_log(gain) + stage->ends[0].log_light + folds * (0.25 + 0.5 * half);
        const double level = clamp(log_light * LEVELS_PER_FOLD + LEVEL_OF_ONE, 0, LIGHT_LEVELS - 3);
        const double light = gain * stage->mean * (half ? 1 - first_share : first_share);
        for (int side = 0; side < 2; side++) {
            const int at = (int)level + side;
            const double share = side ? level - (int)level : 1 - (level - (int)level);
            for (int i = 0; i < COMPONENTS; i++) {
                into->count[at][i] += (float)(0.5 * share * stars[i]);
                into->resolved[at][0][i] += (float)(share * stars[i] * light * colour.red);
                into->resolved[at][1][i] += (float)(share * stars[i] * light * colour.green);
                into->resolved[at][2][i] += (float)(share * stars[i] * light * colour.blue);
            }
        }
    }
}

/* Turns what lies at each level into what is drawn with the limit there. */
static void accumulate(luminosity *luminosity)
{
    _Static_assert(FADE_LEVELS == 2, "the level above the limit is drawn at half strength");
    float count[COMPONENTS] = {0}, whole[3][COMPONENTS] = {0}, fading[3][COMPONENTS] = {0};
    for (int level = LIGHT_LEVELS - 1; level >= 0; level--) {
        for (int i = 0; i < COMPONENTS; i++) {
            const float here = luminosity->count[level][i];
            luminosity->count[level][i] = count[i] + 0.5F * here;
            count[i] += here;
        }
        for (int c = 0; c < 3; c++)
            for (int i = 0; i < COMPONENTS; i++) {
                const float light = luminosity->resolved[level][c][i];
                luminosity->resolved[level][c][i] = whole[c][i] + 0.5F * fading[c][i];
                whole[c][i] += fading[c][i];
                fading[c][i] = light;
            }
    }
}

void luminosity_resolve(const stage_table *table, const galaxy_model *model, double least_light,
                        luminosity *luminosity)
{
    luminosity->stages = 0;
    for (uint32_t i = 0; i < table->stage_count; i++) {
        const star_stage *stage = &table->stages[i];
        const double gain = luminosity_stage_gain(luminosity, table, stage);
        if (stage->peak * max_f64(1, luminosity->young_gain) <= least_light) break;
        if (stage->peak * gain <= least_light) continue;
        if (!luminosity->stages) {
            memset(luminosity->resolved, 0, sizeof luminosity->resolved);
            memset(luminosity->count, 0, sizeof luminosity->count);
        }
        luminosity->stages = i + 1;
        double stars[COMPONENTS] = {0};
        count_stage(table, stage, model, stars);
        enter_stage(stage, gain, stars, luminosity);
    }
    if (luminosity->stages) accumulate(luminosity);
}

static double within_levels(double level)
{
    return clamp(level, 0, LIGHT_LEVELS - 1.001);
}

linear_rgb luminosity_unresolved(const luminosity *luminosity, component component, double level)
{
    level = within_levels(level);
    const int below = (int)level;
    return rgb_lerp(luminosity_unresolved_at(luminosity, component, below),
                    luminosity_unresolved_at(luminosity, component, below + 1), level - below);
}

double luminosity_count(const luminosity *luminosity, const float shares[COMPONENTS], double level)
{
    level = within_levels(level);
    const int below = (int)level;
    double counts[2] = {0};
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < COMPONENTS; i++)
            counts[side] += shares[i] * luminosity->count[below + side][i];
    return counts[0] + (counts[1] - counts[0]) * (level - below);
}
