/* From a galaxy's history to the ranks of its stars. */
#include "scene/galaxies/stars/runs.h"

#include "core/math/exact.h"

#include <bpt/scene_galaxies.h>
#include <math.h>

double galaxy_thinning(const stage_table *table, const galaxy_model *model)
{
    const double stars = table->stars_per_sun * model->suns;
    return stars > BPT_MAX_GALAXY_STARS ? BPT_MAX_GALAXY_STARS / stars : 1;
}

static double family_share(const star_class *class, star_family family)
{
    if (family == FAMILY_ACCRETED) return class->nebula && class->young ? 0 : 1;
    const double core = class->young ? 0 : CORE_SHARE;
    return family == FAMILY_CORE ? core : 1 - core;
}

bool series_of(const stage_table *table, const galaxy_model *model, uint32_t class,
               star_family family, star_series *series)
{
    const star_class *own = &table->classes[class];
    const double share = family_share(own, family);
    if (share == 0) return false;
    const uint32_t high_address = (uint32_t)family << CLASS_BITS | class;
    const uint64_t bits = random_bits((random_key){model->shape.key}, high_address);
    const bool on_arms = own->young && family == FAMILY_DISK;
    const double filling = !on_arms ? 1 : own->nebula ? NEBULA_FILLING : YOUNG_FILLING;
    *series =
        (star_series){.class = own,
                      .births = family == FAMILY_ACCRETED ? &model->accreted : &model->own,
                      .family = family,
                      .high_address = high_address,
                      .key = (uint32_t)bits,
                      .per_sun = own->per_sun * share * galaxy_thinning(table, model) / filling,
                      .offset = ((uint32_t)(bits >> 32) + 0.5) * 0x1p-32,
                      .on_arms = on_arms,
                      .filling = filling};
    return true;
}

star_placing series_placing(const star_series *series, const galaxy_model *model, birth_span span)
{
    star_placing placing = {.key = series->key,
                            .on_arms = series->on_arms,
                            .on_ridges = series->class->nebula,
                            .clustering = series->on_arms ? series->class->clustering : 0,
                            .scattered = span.scattered,
                            .disorder = span.disorder};
    memcpy(placing.spheroid,
           series->family == FAMILY_CORE ? model->shape.core : model->shape.spheroid,
           sizeof placing.spheroid);
    return placing;
}

double series_birth(const star_series *series, uint32_t rank)
{
    const double suns = (rank + series->offset) / series->per_sun;
    return suns < series->births->before[GALAXY_AGE_BINS] ? births_time_of(series->births, suns)
                                                          : 2 * GALAXY_AGE_BINS;
}

birth_span series_span(const star_series *series, const galaxy_model *model, double from, double to)
{
    if (series->family != FAMILY_DISK) return (birth_span){from, to, 1, 0};
    int bin = (int)clamp(from, 0, GALAXY_AGE_BINS - 1);
    const float scattered = model->scattered[bin], disorder = model->disorder[bin];
    /* Later stars are never more scattered than earlier ones. */
    if (!series->on_arms && scattered <= model->puffed)
        return (birth_span){from, to, model->puffed, 0};
    while (bin < GALAXY_AGE_BINS && bin < to && model->scattered[bin] == scattered &&
           (!series->on_arms || model->disorder[bin] == disorder))
        bin++;
    return (birth_span){from, bin < GALAXY_AGE_BINS ? min_f64(bin, to) : to, scattered, disorder};
}

/* Stars of a lower rank than this were born before a time. */
static double rank_at(const star_series *series, double bins)
{
    return min_f64(births_before(series->births, bins) * series->per_sun - series->offset,
                   UINT32_MAX);
}

static void series_runs(const star_series *series, const star_stage *stage,
                        const galaxy_model *model, run_visitor *visit, void *context)
{
    const double earliest = model->now - stage->to, latest = model->now - stage->from;
    const double lowest = rank_at(series, earliest), highest = rank_at(series, latest);
    if (ceil(lowest) == ceil(highest)) return;
    for (birth_span span = {.to = max_f64(earliest, 0)}; span.to < latest;) {
        span = series_span(series, model, span.to, latest);
        const double first = ceil(rank_at(series, span.from)), end = ceil(rank_at(series, span.to));
        if (end <= first) continue;
        const star_run run = {
            .stage = stage,
            .series = *series,
            .first = (uint32_t)first,
            .count = (uint32_t)(end - first),
            .placing = series_placing(series, model, span),
            .lead = (float)(highest - (end - 1)),
            .length = (float)(highest - lowest),
            .fade_in = (float)(highest - rank_at(series, latest - stage->fade_in)),
            .fade_out = (float)(rank_at(series, earliest + stage->fade_out) - lowest)};
        visit(context, &run);
    }
}

void stage_runs(const stage_table *table, const star_stage *stage, const galaxy_model *model,
                run_visitor *visit, void *context)
{
    for (star_family family = FAMILY_DISK; family < FAMILY_END; family++) {
        star_series series;
        if (series_of(table, model, stage->class, family, &series))
            series_runs(&series, stage, model, visit, context);
    }
}
