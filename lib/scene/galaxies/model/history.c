/* Births, less those still falling in, and how far mergers have scattered them. */
#include "scene/galaxies/model/history.h"

#include "scene/galaxies/model/clocks.h"

#include <string.h>

/* Drawn stars are few, so a history is ragged. Each bin's births are spread over it and the next
 * few, which leaves a bin final once it has ended. */
static void sum_up(const float born[GALAXY_AGE_BINS], births *births)
{
    enum { BACK = 3 };
    float padded[BACK + GALAXY_AGE_BINS] = {0}, spread[GALAXY_AGE_BINS], sum = 0;
    const float *now = memcpy(&padded[BACK], born, sizeof spread);
    for (int bin = 0; bin < GALAXY_AGE_BINS; bin++)
        spread[bin] =
            0.3F * now[bin] + 0.3F * now[bin - 1] + 0.25F * now[bin - 2] + 0.15F * now[bin - BACK];
    births->before[0] = 0;
    for (int bin = 0; bin < GALAXY_AGE_BINS; bin++) births->before[bin + 1] = sum += spread[bin];
}

/* Takes from `born` what has yet to arrive from the galaxies that are still falling in. */
static void withhold_infalling(const galaxy_catalog *catalog, const moment *moment,
                               const galaxy *host, float born[GALAXY_AGE_BINS])
{
    for (uint32_t member = host->last_merged; member != NO_GALAXY;) {
        const galaxy *partner = catalog_record(catalog, member);
        const float share = (float)unstripped(partner, moment);
        if (share == 0) break;
        for (int bin = 0; bin < GALAXY_AGE_BINS; bin++) {
            const float left = born[bin] - share * (partner->own[bin] + partner->accreted[bin]);
            born[bin] = left > 0 ? left : 0;
        }
        member = partner->end.earlier;
    }
}

/* The bins that had ended by a tick. */
static int bins_ended(const moment *moment, uint32_t tick)
{
    return (int)clamp(((double)tick - PHYSICAL_NOVA_TICK) / ticks_a_bin(moment), 0,
                      GALAXY_AGE_BINS);
}

static void scatter_bins(galaxy_model *model, int bins, double way)
{
    for (int bin = 0; bin < bins; bin++)
        model->scattered[bin] = (float)max_f64(model->scattered[bin], way);
}

/* A major merger throws the disk that there was into the spheroid, as the partner falls in. */
static void scatter_disk(const galaxy_catalog *catalog, const moment *moment, const galaxy *host,
                         galaxy_model *model)
{
    memset(model->scattered, 0, sizeof model->scattered);
    uint32_t bulge_tick = host->bulge_tick;
    for (uint32_t member = host->last_merged; member != NO_GALAXY;) {
        const galaxy *partner = catalog_record(catalog, member);
        const double fallen = infall_progress(partner, moment);
        if (fallen == 1) break;
        if (partner->end.host_bulge_tick != bulge_tick)
            scatter_bins(model, bins_ended(moment, bulge_tick), smooth_progress(fallen, 0.3, 1));
        bulge_tick = partner->end.host_bulge_tick;
        member = partner->end.earlier;
    }
    scatter_bins(model, bins_ended(moment, bulge_tick), 1);
    /* An infalling galaxy is torn apart. */
    scatter_bins(model, GALAXY_AGE_BINS, smooth_progress(infall_progress(host, moment), 0.3, 1));
}

double youth_of(const galaxy_traits *traits, const capture *capture)
{
    const double suns_a_life =
        traits->rate * capture->scale.gyr_per_tick * capture->scale.life_ticks;
    return suns_a_life > 0 ? suns_a_life / (suns_a_life + traits->formed_suns) : 0;
}

void gather_stars(const galaxy_catalog *catalog, const moment *moment, const galaxy *record,
                  galaxy_model *model)
{
    float accreted[GALAXY_AGE_BINS];
    memcpy(accreted, record->accreted, sizeof accreted);
    withhold_infalling(catalog, moment, record, accreted);
    sum_up(record->own, &model->own);
    /* A few levels are enough, and each change of level divides the runs of stars. */
    for (int bin = 0; bin < GALAXY_AGE_BINS; bin++)
        model->disorder[bin] =
            (float)(int)clamp(10 * (record->birth_disorder[bin] - 0.25), 0, 4) / 4;
    sum_up(accreted, &model->accreted);
    scatter_disk(catalog, moment, record, model);

    model->now = births_shown(moment);
    double bulge = births_before(&model->accreted, model->now);
    const double own = births_before(&model->own, model->now);
    model->suns = own + bulge;
    for (int bin = 0; bin < model->now && bin < GALAXY_AGE_BINS && model->scattered[bin] > 0; bin++)
        bulge += model->scattered[bin] * (births_before(&model->own, min_f64(bin + 1, model->now)) -
                                          model->own.before[bin]);
    model->bulge_share = model->suns > 0 ? min_f64(1, bulge / model->suns) : 0;
    model->youth = youth_of(&model->traits, moment->capture);

    /* A disk that is outweighed by its bulge is puffed up, and little is seen of its young stars.
     */
    const double elliptical = smooth_progress(model->bulge_share, 0.42, 0.52);
    model->puffed = (float)(0.9 * elliptical);
    model->activity = smooth_progress(model->youth, 0.05, 0.17) * (1 - elliptical);
    model->young_share =
        0.004 + model->activity * (lerp(0.38, 0.65, model->youth) + 0.15 * model->traits.disorder);
}
