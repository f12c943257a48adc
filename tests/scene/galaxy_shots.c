/* Galaxies for the scene's tests. */
#include "galaxy_shots.h"

#include <stdio.h>

static void follow_recipe(galaxy *record, recipe recipe, bpt_scale scale)
{
    const double suns = (recipe.cells ? recipe.cells : 250) / scale.cells_per_sun;
    const int bins = recipe.quenched ? GALAXY_AGE_BINS / 2 : GALAXY_AGE_BINS;
    for (int bin = 0; bin < GALAXY_AGE_BINS; bin++) {
        record->own[bin] = bin < bins ? (float)(suns * (1 - recipe.bulge_share) / bins) : 0;
        record->accreted[bin] = bin < 16 ? (float)(suns * recipe.bulge_share / 16) : 0;
        record->birth_disorder[bin] = (float)recipe.disorder;
        record->birth_metals[bin] = 0.0005F * (float)(bin + 1);
    }
    record->traits = record->earlier =
        (galaxy_traits){.formed_suns = (float)suns,
                        .disk_suns = (float)(suns * (1 - recipe.bulge_share)),
                        .rate = recipe.quenched ? 0 : (float)(suns * (1 - recipe.bulge_share) / 11),
                        .radius = 1.4F,
                        .gas = 100,
                        .metals = (float)recipe.metals,
                        .bar = (float)recipe.bar,
                        .disorder = (float)recipe.disorder,
                        .rgb = {0.1F, 1, 0.1F}};
    for (int past = 0; past < NUCLEUS_SURVEYS; past++)
        record->eddington[past] = (float)recipe.eddington;
    record->founded_tick = BIRTH + 4;
    record->bulge_tick = 0;
    record->last_merged = NO_GALAXY;
}

bpt_universe *universe_of_one_galaxy(const char *settings, recipe recipe)
{
    char all[256];
    snprintf(all, sizeof all, SMALL "%s", settings);
    bpt_universe *universe = universe_at(BPT_MILESTONE_FINAL_WELL, all);
    bool made = false;
    for (uint32_t member = 0; member < universe->galaxies.totals.records; member++) {
        galaxy *record = &universe->galaxies.records[member];
        record->traits.formed_suns = 0;
        if (made || !galaxy_lasts(record)) continue;
        follow_recipe(record, recipe, scale_of(universe));
        made = true;
    }
    assert_true(made);
    return universe;
}

bpt_scene *scene_of_one_galaxy(const char *settings, recipe recipe)
{
    bpt_universe *universe = universe_of_one_galaxy(settings, recipe);
    bpt_scene *scene = scene_of(universe);
    bpt_universe_destroy(universe);
    return scene;
}

bpt_drawn_galaxy galaxy_in_view(const bpt_scene *scene, bpt_view view, uint32_t id)
{
    bpt_drawn_galaxy galaxy;
    assert_ok(bpt_scene_galaxy(scene, &view, id, &galaxy));
    return galaxy;
}

bpt_star star_in_view(const bpt_scene *scene, bpt_view view, uint32_t galaxy, uint64_t address)
{
    bpt_star star;
    assert_ok(bpt_scene_star(scene, &view, galaxy, address, &star));
    return star;
}

bpt_view view_at(bpt_view view, const double position[3], const double axis[3], double distance,
                 double lean_degrees)
{
    const double hint[3] = {0.36, 0.48, 0.8}, lean = lean_degrees * M_PI / 180;
    const double along = hint[0] * axis[0] + hint[1] * axis[1] + hint[2] * axis[2];
    for (int i = 0; i < 3; i++) {
        const double aside = (hint[i] - along * axis[i]) / sqrt(1 - along * along);
        view.forward[i] = -(axis[i] * cos(lean) + aside * sin(lean));
        view.up[i] = axis[i] * sin(lean) - aside * cos(lean);
        view.eye[i] = position[i] - distance * view.forward[i];
    }
    view.focus = distance;
    view.fov_y = 0.6;
    view.width = 320;
    view.height = 240;
    return view;
}

bpt_view view_of_galaxy(const bpt_scene *scene, uint32_t budget, double radii, double lean_degrees)
{
    bpt_view view = view_of(budget);
    view.colour_by = BPT_COLOUR_BY_KIND;
    const bpt_drawn_galaxy galaxy = galaxy_in_view(scene, view, BPT_NO_ID);
    return view_at(view, galaxy.position, galaxy.axis, radii * galaxy.radius, lean_degrees);
}

bool is_of_galaxy(bpt_point_source source)
{
    return source.star || (source.kind >= BPT_POINT_GALAXY && source.kind <= BPT_POINT_NEBULA);
}

double light_of(bpt_point point)
{
    static float means[BPT_SHAPE_COUNT];
    if (means[0] == 0) assert_ok(bpt_shape_atlas(means, 1));
    return ((double)point.red + point.green + point.blue) / 3 * point.size * point.size *
           means[point.shape];
}

galaxy_light light_in(shot shot)
{
    galaxy_light light = {0};
    for (uint32_t i = 0; i < shot.frame.written.points; i++) {
        const bpt_point point = shot.points[i];
        const bpt_point_source source = shot.sources[i];
        const double own = light_of(point),
                     mean = ((double)point.red + point.green + point.blue) / 3;
        if (source.kind == BPT_POINT_GALAXY)
            light.haze += own;
        else if (source.star || source.kind == BPT_POINT_NEBULA)
            light.resolved += own;
        else
            continue;
        light.stars += source.star && source.index == 0;
        if (mean == 0) continue;
        light.rgb[0] += own * point.red / mean;
        light.rgb[1] += own * point.green / mean;
        light.rgb[2] += own * point.blue / mean;
    }
    return light;
}

void pixel_of(bpt_view view, bpt_point point, double pixel[3])
{
    const double *f = view.forward, *u = view.up, at[3] = {point.x, point.y, point.z};
    const double right[3] = {f[1] * u[2] - f[2] * u[1], f[2] * u[0] - f[0] * u[2],
                             f[0] * u[1] - f[1] * u[0]};
    const double focal = view.height / (2 * tan(view.fov_y / 2));
    pixel[2] = at[0] * f[0] + at[1] * f[1] + at[2] * f[2];
    pixel[0] = view.width / 2.0 +
               focal * (at[0] * right[0] + at[1] * right[1] + at[2] * right[2]) / pixel[2];
    pixel[1] = view.height / 2.0 - focal * (at[0] * u[0] + at[1] * u[1] + at[2] * u[2]) / pixel[2];
}

/* Each point is shared among the nearest blocks, and those at the edge are faded, so that nothing
 * here jumps as a point moves. */
thumbnail thumbnail_of(bpt_scene *scene, bpt_view view)
{
    thumbnail small = {0};
    const shot shot = shot_from(scene, view);
    const double focal = view.height / (2 * tan(view.fov_y / 2));
    for (uint32_t i = 0; i < shot.frame.written.points; i++) {
        if (!is_of_galaxy(shot.sources[i])) continue;
        double pixel[3];
        pixel_of(view, shot.points[i], pixel);
        assert_true(isfinite(pixel[0] + pixel[1] + light_of(shot.points[i])) && pixel[2] > 0);
        const double x = pixel[0] / BLOCK_PIXELS - 0.5, y = pixel[1] / BLOCK_PIXELS - 0.5;
        const double light = light_of(shot.points[i]) * pow(focal / pixel[2] / BLOCK_PIXELS, 2);
        for (int row = (int)fmin(fmax(1, floor(y)), BLOCK_ROWS);
             row <= y + 1 && row < BLOCK_ROWS - 1; row++)
            for (int column = (int)fmin(fmax(1, floor(x)), BLOCK_COLUMNS);
                 column <= x + 1 && column < BLOCK_COLUMNS - 1; column++)
                small.light[row][column] += light * (1 - fabs(x - column)) * (1 - fabs(y - row));
    }
    shot_free(shot);
    return small;
}
