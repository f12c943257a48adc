/* From a galaxy's record to its picture's numbers. */
#include "scene/galaxies/model/model.h"

#include "scene/galaxies/model/history.h"
#include "stars/evolution.h"

/* The stars of a large galaxy, in cell masses. */
static const double TYPICAL_CELLS = 250;

/* Its unit of length and its half-light radius, in cells. */
static const double TYPICAL_UNIT = 0.42, TYPICAL_RADIUS = 1.4;
static const double TYPICAL_LIGHT = 9;
static const double STOPS_AMONG_STARS = 2.6, STOPS_AT_ONE_STAR = 1.3;

static const double LINEAGE_TINT = 0.08;

double typical_galaxy_suns(const capture *capture)
{
    return TYPICAL_CELLS / capture->scale.cells_per_sun;
}

/* A galaxy is called a quasar from a tenth of the Eddington rate. */
static double jet_power(double eddington)
{
    return smooth_progress(eddington, 0.05, 0.1);
}

static void light_nucleus(nucleus nucleus, const moment *moment, galaxy_model *model)
{
    const double glide = moment->view.glide;
    model->eddington = nucleus_ease(nucleus, glide, nucleus.from, nucleus.to);
    model->jets = nucleus_ease(nucleus, glide, jet_power(nucleus.from), jet_power(nucleus.to)) *
                  (1 - moment->drained);
}

/* Traits change at each survey, so they are shown a survey late, and glide. */
static galaxy_traits traits_at(const galaxy_entry *entry, const moment *moment)
{
    const double way = progress(moment->tick, entry->surveys.last_tick, entry->surveys.ticks);

    const galaxy_traits *from = &entry->record.earlier, *to = &entry->record.traits;
    galaxy_traits traits = *to;
    traits.formed_suns = (float)lerp(from->formed_suns, to->formed_suns, way);
    traits.disk_suns = (float)lerp(from->disk_suns, to->disk_suns, way);
    traits.rate = (float)lerp(from->rate, to->rate, way);
    traits.radius = (float)lerp(from->radius, to->radius, way);
    traits.gas = (float)lerp(from->gas, to->gas, way);
    traits.metals = (float)lerp(from->metals, to->metals, way);
    traits.bar = (float)lerp(from->bar, to->bar, way);
    traits.disorder = (float)lerp(from->disorder, to->disorder, way);
    for (int c = 0; c < 3; c++) traits.rgb[c] = (float)lerp(from->rgb[c], to->rgb[c], way);
    return traits;
}

/* ---- How it looks ---- */

static galaxy_shape arms_of(random_key key)
{
    const double arms = random_unit(key, DRAW_ARMS);
    const double pitch_tangent = lerp(0.25, 0.42, random_unit(key, DRAW_PITCH));
    return (galaxy_shape){.key = (uint32_t)random_bits(key, DRAW_KEY),
                          .arms = arms < 0.78   ? 2.0F
                                  : arms < 0.94 ? 3.0F
                                                : 4.0F,
                          .winding = (float)(1 / (TWO_PI * pitch_tangent)),
                          .roughness = (float)lerp(0.08, 0.2, random_unit(key, DRAW_ROUGHNESS)),
                          .branching = (float)lerp(0.15, 0.6, random_unit(key, DRAW_BRANCHING))};
}

static void set_axes(float axes[3], double size, double stretch, double flattening)
{
    axes[0] = (float)(size * stretch);
    axes[1] = (float)size;
    axes[2] = (float)(size * flattening);
}

/* The mean over the births that give most of the young light. */
static double recent_disorder(const galaxy_model *model)
{
    const double bins = 2, from = model->now - bins;
    double sum = 0;
    for (int bin = (int)max_f64(from, 0); bin < model->now; bin++)
        sum += model->disorder[bin] * (min_f64(model->now, bin + 1) - max_f64(from, bin));
    return (sum + model->disorder[0] * clamp(-from, 0, bins)) / bins;
}

static galaxy_shape shape_of(const galaxy_model *model, const capture *capture, random_key key)
{
    const galaxy_traits *traits = &model->traits;
    const double disorder = recent_disorder(model);

    const double bar = smooth_progress(traits->bar, 0.25, 0.7);
    /* What moves the stars must change slowly, so it follows the mass. */
    const double dwarf = 1 - progress(model->suns / typical_galaxy_suns(capture), 0, 0.5);
    const double star_cells = model->suns * capture->scale.cells_per_sun;
    const double gas_share = traits->gas > 0 ? traits->gas / (traits->gas + star_cells) : 0;
    const double metals = clamp(traits->metals / SOLAR_METALS, 0, 2);

    galaxy_shape shape = arms_of(key);
    shape.bar = (float)bar;
    shape.hole = (float)lerp(0.15, 1.4, bar);
    shape.disorder = (float)disorder;
    /* Dust is metals in the cold gas, and cold gas is known by the stars that it forms. */
    shape.dust =
        (float)(exact_sqrt(exact_sqrt(gas_share * metals)) * (0.07 + 0.93 * model->activity));
    shape.swell = (float)((0.08 + 0.92 * model->activity) * (1 - disorder));

    shape.height[COMPONENT_YOUNG] = (float)lerp(0.06, 0.16, dwarf);
    shape.height[COMPONENT_OLD] = (float)lerp(0.21, 0.32, dwarf);
    set_axes(shape.core, lerp(0.4, 1.2, dwarf), 1 + 0.7 * bar, lerp(0.6, 0.4, dwarf));
    set_axes(shape.spheroid, lerp(0.7, 1.9, model->bulge_share), 1,
             lerp(0.5, 0.85, random_unit(key, DRAW_FLATTENING)));
    return shape;
}

static linear_rgb lineage_tint(const galaxy_traits *traits)
{
    const linear_rgb white = {1, 1, 1}, own = {traits->rgb[0], traits->rgb[1], traits->rgb[2]};
    const double mean = (own.red + own.green + own.blue) / 3;
    return mean > 0 ? rgb_lerp(white, rgb_scaled(own, 1 / mean), LINEAGE_TINT) : white;
}

/* ---- Size and light ---- */

/* Galaxies differ a thousandfold in mass, so size and surface brightness each follow this. */
static double mass_root(const capture *capture, double suns)
{
    return exact_sqrt(exact_sqrt(suns / typical_galaxy_suns(capture)));
}

static double unit_in_cells(double root, double radius)
{
    return TYPICAL_UNIT * exact_sqrt(clamp(radius / TYPICAL_RADIUS, 0.5, 2)) *
           clamp(root, 0.3, 1.6);
}

/* In its own units. The first stars light it gently. */
static double light_in_units(double root, double youth, double bulge_share)
{
    const double mass = root * root * root * root, kindled = mass / (mass + 0.002);
    return TYPICAL_LIGHT * min_f64(root, 2) * kindled * (0.75 + 0.5 * youth + 0.3 * bulge_share);
}

double light_of_suns(const capture *capture, double suns)
{
    const double root = mass_root(capture, suns), unit = unit_in_cells(root, TYPICAL_RADIUS);
    return light_in_units(root, 0.5, 0) * unit * unit;
}

double galaxy_exposure(const moment *moment)
{
    const double among_stars = moment_approach(moment, 300, 3e4),
                 at_one = moment_approach(moment, 3e7, 3e9);
    return exact_exp2(-STOPS_AMONG_STARS * among_stars - STOPS_AT_ONE_STAR * at_one);
}

/* The chapters' galaxies go when the fade is half done. */
static double presence_of(const galaxy *record, const moment *moment)
{
    const double founded = lives_since(moment, record->founded_tick) * GALAXY_AGE_BINS;
    return smooth_progress(founded, 0, 2) * unstripped(record, moment) *
           (1 - smooth_progress(moment->fade, 0.25, 0.5));
}

/* All that it has formed, less what is still in the galaxies that are falling in. */
static double suns_arrived(const galaxy_catalog *catalog, const moment *moment, const galaxy *host)
{
    double suns = host->traits.formed_suns;
    for (uint32_t member = host->last_merged; member != NO_GALAXY;) {
        const galaxy *partner = catalog_record(catalog, member);
        suns -= unstripped(partner, moment) * partner->traits.formed_suns;
        member = partner->end.earlier;
    }
    return max_f64(suns, 0);
}

bool outline_of(const galaxy_catalog *catalog, const moment *moment, uint32_t member,
                galaxy_outline *outline)
{
    const galaxy *record = catalog_record(catalog, member);
    if (!record->founded_tick || !(record->traits.formed_suns > 0) ||
        unstripped(record, moment) == 0)
        return false;
    const galaxy_traits traits = traits_at(&catalog->entries[member], moment);

    const double root = mass_root(moment->capture, suns_arrived(catalog, moment, record));
    const double unit = moment->cell * unit_in_cells(root, traits.radius);
    const double youth = youth_of(&traits, moment->capture);
    const double light = light_in_units(root, youth, galaxy_bulge_share(&traits)) * unit * unit;
    const place at = galaxy_place_at(catalog, moment, member);
    *outline = (galaxy_outline){.centre = placement_locate(&moment->placement, at),
                                .member = member,
                                .unit = (float)unit,
                                .light = (float)(light * presence_of(record, moment)),
                                .youth = (float)youth,
                                .nucleus = catalog->entries[member].nucleus,
                                .infalling = record->end.into != NO_GALAXY};
    rgb_store(lineage_tint(&traits), &outline->lineage[0], &outline->lineage[1],
              &outline->lineage[2]);

    while (record->end.into != NO_GALAXY)
        record = catalog_record(catalog, member = record->end.into);
    const motion *well = &catalog->entries[member].motion;
    const placement_axes skin =
        placement_axes_at(&moment->placement, angle_turns(at.ring), angle_turns(at.tube));
    vec3_store(vec3_step(vec3_scaled(skin.ring, well->v_ring * moment->cell), skin.tube,
                         well->v_tube * moment->cell),
               &outline->drift[0], &outline->drift[1], &outline->drift[2]);
    return true;
}

void model_of(const galaxy_catalog *catalog, const moment *moment, uint32_t member,
              galaxy_model *model)
{
    const galaxy *record = catalog_record(catalog, member);
    model->member = member;
    model->id = catalog->first_id + member;
    const random_key key =
        random_key_of(random_key_for(moment->capture->seed, RANDOM_GALAXY), model->id);
    model->traits = traits_at(&catalog->entries[member], moment);
    gather_stars(catalog, moment, record, model);
    const place at = galaxy_place_at(catalog, moment, member);
    model->place = at;
    model->skin = placement_axes_at(&moment->placement, angle_turns(at.ring), angle_turns(at.tube));
    model->pose = galaxy_pose_at(moment, at, model->skin, key, record->spin);
    model->shape = shape_of(model, moment->capture, key);
    const bool by_lineage = moment->view.colour_by == BPT_COLOUR_BY_LINEAGE;
    model->tint = by_lineage ? lineage_tint(&model->traits) : (linear_rgb){1, 1, 1};

    const double root = mass_root(moment->capture, model->suns);
    model->pose.unit = moment->cell * unit_in_cells(root, model->traits.radius);
    model->presence = presence_of(record, moment);
    light_nucleus(catalog->entries[member].nucleus, moment, model);
    model->light = light_in_units(root, model->youth, model->bulge_share) * model->presence;
}

double model_reach(const galaxy_model *model)
{
    return max_f64(DISK_REACH,
                   SPHEROID_REACH * max_f64(model->shape.core[0], model->shape.spheroid[0]));
}
