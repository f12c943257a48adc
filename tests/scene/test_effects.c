/* Flashes, disks and wells. */
#include "shots.h"

/* With one event flashing now. */
static bpt_universe *with_flash(bpt_event_kind kind, float mass)
{
    const bpt_body body = staged_body(0, 0, 1);
    bpt_universe *universe = staged("skin=torus life=32", &body, 1);
    assert_ok(bpt_universe_step(universe, 10));
    flashes_note(&universe->flashes, &(bpt_event){.tick = universe->tick,
                                                  .kind = kind,
                                                  .ring = 0.6,
                                                  .tube = 0.2,
                                                  .mass = mass,
                                                  .count = 1});
    return universe;
}

/* A sprite of size 0 if the flash is over. */
static bpt_sprite flash_after(bpt_event_kind kind, float mass, double flips)
{
    bpt_universe *universe = with_flash(kind, mass);
    bpt_view view = view_of(1);
    view.glide = fmod(4 * flips, 1);
    assert_ok(bpt_universe_step(universe, (uint32_t)(4 * flips)));
    const shot shot = shot_of(universe, view);
    const bpt_sprite sprite = shot.frame.written.sprites ? shot.sprites[0] : (bpt_sprite){0};
    if (sprite.size > 0) {
        assert_near(SPOT_OF(shot, sprite).ring, 0.6, 1e-6);
        assert_near(SPOT_OF(shot, sprite).tube, 0.2, 1e-6);
    }
    shot_free(shot);
    bpt_universe_destroy(universe);
    return sprite;
}

static void flashes_fade_out_over_eight_sixteen_and_ten_flips(void **state)
{
    (void)state;
    const struct {
        bpt_event_kind kind;
        bpt_role role;
        double flips;
    } cases[] = {{BPT_EVENT_MERGER, BPT_ROLE_MERGER, 8},
                 {BPT_EVENT_SUPERNOVA, BPT_ROLE_SUPERNOVA, 16},
                 {BPT_EVENT_PLANETARY_NEBULA, BPT_ROLE_PLANETARY_NEBULA, 10}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const bpt_sprite last = flash_after(cases[i].kind, 10, cases[i].flips - 0.05);
        assert_int_equal(last.role, cases[i].role);
        assert_between(last.red + last.green + last.blue, 1e-9, 1e-3);
        assert_near(flash_after(cases[i].kind, 10, cases[i].flips).size, 0, 0);
    }
}

static void a_merger_is_warm_and_sized_by_the_logarithm_of_its_mass(void **state)
{
    (void)state;
    /* log2(1 + m / 4) / 7 is 0, 3/7 and, from 508 on, 1. */
    const bpt_sprite none = flash_after(BPT_EVENT_MERGER, 0, 0);
    const double some = flash_after(BPT_EVENT_MERGER, 28, 0).size - none.size;
    const double full = flash_after(BPT_EVENT_MERGER, 508, 0).size - none.size;
    assert_near(some / full, 3.0 / 7, 1e-6);
    assert_near(flash_after(BPT_EVENT_MERGER, 5000, 0).size - none.size, full, 1e-7);
    const bpt_sprite lit = flash_after(BPT_EVENT_MERGER, 0, 0.25);
    assert_true(lit.red > lit.green && lit.green > lit.blue);
    assert_near(none.red, 0, 0);
}

static void a_supernova_is_a_shell_that_grows_and_cools_to_violet(void **state)
{
    (void)state;
    const bpt_sprite young = flash_after(BPT_EVENT_SUPERNOVA, 10, 0);
    const bpt_sprite old = flash_after(BPT_EVENT_SUPERNOVA, 10, 9);
    assert_int_equal(young.shape, BPT_SHAPE_SHELL);
    assert_near(young.size, 0.06, 1e-7);
    assert_near(flash_after(BPT_EVENT_SUPERNOVA, 10, 0.16).size, 0.11, 1e-7);
    assert_near(old.size, 0.435, 1e-7);
    const bpt_sprite rising = flash_after(BPT_EVENT_SUPERNOVA, 10, 0.05);
    assert_between(rising.blue / rising.red, 0.8, 1.1);
    assert_true(old.blue > 2 * old.red && old.red > old.green);
}

static void a_nebula_is_a_growing_teal_shell(void **state)
{
    (void)state;
    const bpt_sprite young = flash_after(BPT_EVENT_PLANETARY_NEBULA, 2, 1);
    assert_int_equal(young.shape, BPT_SHAPE_SHELL);
    assert_true(young.green > young.blue && young.blue > 4 * young.red);
    assert_true(flash_after(BPT_EVENT_PLANETARY_NEBULA, 2, 5).size > young.size);
}

static void no_flash_is_lost_when_captures_skip_ticks(void **state)
{
    (void)state;
    enum { MOST_EVENTS = 1 << 16 };
    static bpt_event events[MOST_EVENTS];
    bpt_universe *universe = universe_after(BIRTH, SMALL);
    assert_ok(bpt_universe_hold_events(universe, MOST_EVENTS));
    assert_ok(bpt_universe_step(universe, 100));
    const size_t count = bpt_universe_take_events(universe, events, MOST_EVENTS, NULL);
    uint32_t recent = 0;
    for (size_t i = 0; i < count; i++)
        recent += events[i].kind == BPT_EVENT_SUPERNOVA && events[i].tick + 64 > BIRTH + 100;
    assert_between(recent, 10, 128);

    bpt_view view = view_of(1);
    view.max_flashes = BPT_MAX_SPRITES_OF_A_ROLE;
    view.max_disks = 0;
    const shot all = shot_of(universe, view);
    assert_int_equal(sprites_of_role(all, BPT_ROLE_SUPERNOVA), recent);
    assert_true(all.frame.written.sprites > 128);
    view.max_flashes = bpt_view_default().max_flashes;
    const shot kept = shot_of(universe, view);
    assert_int_equal(kept.frame.written.sprites, 128);
    for (int i = 0; i < 128; i++)
        assert_memory_equal(&kept.sprites[i], &all.sprites[i], offsetof(bpt_sprite, red));
    /* The last that is kept has nearly faded. */
    assert_near(kept.sprites[0].red, all.sprites[0].red, 0);
    assert_between(kept.sprites[127].red / all.sprites[127].red, 0, 0.1);
    shot_free(all);
    shot_free(kept);
    bpt_universe_destroy(universe);
}

static void the_heaviest_bodies_above_full_wear_disks(void **state)
{
    (void)state;
    bpt_body bodies[200];
    for (int i = 0; i < 200; i++) bodies[i] = (bpt_body){.ring = i * 0.618, .mass = 45 + i};
    bpt_universe *universe = still_life("", bodies, 200);
    bpt_view view = view_of(1);
    const shot capped = shot_of(universe, view);
    assert_int_equal(capped.frame.written.sprites, 160);
    for (uint32_t rank = 0; rank < 160; rank++) {
        assert_int_equal(capped.sprites[rank].id, id_of(universe, 199 - rank));
        assert_near(capped.sprites[rank].size, 0.08 + 0.05 * log2(1 + (244 - rank) / 64.0), 1e-7);
    }
    view.max_disks = 500;
    const shot all = shot_of(universe, view);
    assert_int_equal(sprites_of_role(all, BPT_ROLE_DISK), 244 - 64);
    shot_free(capped);
    shot_free(all);
    bpt_universe_destroy(universe);
}

static bpt_sprite disk_of(const char *settings, bpt_body body, double seconds)
{
    bpt_universe *universe = staged(settings, &body, 1);
    bpt_view view = view_of(1);
    view.seconds = seconds;
    const shot shot = shot_of(universe, view);
    const bpt_sprite disk = first_sprite(shot, BPT_ROLE_DISK);
    shot_free(shot);
    bpt_universe_destroy(universe);
    return disk;
}

static void a_disk_shrinks_as_the_root_of_the_scale(void **state)
{
    (void)state;
    const bpt_sprite disk = disk_of("expansion=true pin_head=0.25", staged_body(0, 0, 192), 0);
    assert_near(disk.size, 0.18 * 0.5, 1e-7);
}

static void a_disk_turns_steadily_in_the_sense_of_its_spin(void **state)
{
    (void)state;
    const double spins[] = {0, 50, -50, 1000};
    double radians[COUNT_OF(spins)];
    for (size_t i = 0; i < COUNT_OF(spins); i++) {
        bpt_body body = staged_body(0, 0, 100);
        body.spin = (float)spins[i];
        const bpt_sprite disk = disk_of("", body, 0.5);
        radians[i] = atan2f(disk.across[2], disk.across[0]);
        assert_near(radians[i], copysign(radians[0], spins[i]), 1e-6);
    }
    assert_between(radians[0] / 0.5, 0.6, 2.6);
}

static void a_disk_lies_along_the_skin(void **state)
{
    (void)state;
    const bpt_sprite disk =
        disk_of("skin=torus", (bpt_body){.ring = 0.1, .tube = 0.8, .mass = 99}, 3);
    const double ring = 0.2 * M_PI, tube = 1.6 * M_PI;
    const double normal[] = {cos(tube) * sin(ring), -sin(tube), cos(tube) * cos(ring)};
    double products[5] = {0};
    for (int k = 0; k < 3; k++) {
        products[0] += disk.across[k] * normal[k];
        products[1] += disk.along[k] * normal[k];
        products[2] += disk.across[k] * disk.along[k];
        products[3] += disk.across[k] * disk.across[k] - 1.0 / 3;
        products[4] += disk.along[k] * disk.along[k] - 1.0 / 3;
    }
    for (int i = 0; i < 5; i++) assert_near(products[i], 0, 1e-6);
}

static void a_planets_disk_is_bluer(void **state)
{
    (void)state;
    bpt_body body = staged_body(0, 0, 100);
    const bpt_sprite plain = disk_of("", body, 0);
    body.metals = 0.02F;
    const bpt_sprite planet = disk_of("", body, 0);
    assert_true(plain.red > plain.blue && planet.blue > planet.red);
}

static void check_wells(const bpt_universe *universe)
{
    size_t count;
    bpt_well *wells = wells_of(universe, &count);
    const shot shot = shot_of(universe, view_of(1));
    assert_true(count > 5);
    assert_int_equal(
        points_of_kind(shot, BPT_POINT_WELL) + points_of_kind(shot, BPT_POINT_PROTO_WELL), count);
    const uint32_t first = star_points(shot) + points_of_kind(shot, BPT_POINT_GAS);
    for (size_t i = 0; i < count; i++) {
        const spot at = SPOT_OF(shot, shot.points[first + i]);
        assert_int_equal(shot.sources[first + i].id, wells[i].id);
        assert_int_equal(shot.sources[first + i].kind,
                         wells[i].awake ? BPT_POINT_WELL : BPT_POINT_PROTO_WELL);
        assert_near(remainder(at.ring - wells[i].ring, 1), 0, 1e-5);
        assert_near(remainder(at.tube - wells[i].tube, 1), 0, 1e-5);
    }
    free(wells);
    shot_free(shot);
}

static void proto_wells_and_wells_are_in_the_frame(void **state)
{
    (void)state;
    bpt_universe *universe = universe_after(DATA_NOVA + 20, SMALL "hole=0.2");
    check_wells(universe);
    assert_ok(bpt_universe_run(universe, BPT_MILESTONE_SPACETIME));
    check_wells(universe);
    bpt_universe_destroy(universe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flashes_fade_out_over_eight_sixteen_and_ten_flips),
        cmocka_unit_test(a_merger_is_warm_and_sized_by_the_logarithm_of_its_mass),
        cmocka_unit_test(a_supernova_is_a_shell_that_grows_and_cools_to_violet),
        cmocka_unit_test(a_nebula_is_a_growing_teal_shell),
        cmocka_unit_test(no_flash_is_lost_when_captures_skip_ticks),
        cmocka_unit_test(the_heaviest_bodies_above_full_wear_disks),
        cmocka_unit_test(a_disk_shrinks_as_the_root_of_the_scale),
        cmocka_unit_test(a_disk_turns_steadily_in_the_sense_of_its_spin),
        cmocka_unit_test(a_disk_lies_along_the_skin),
        cmocka_unit_test(a_planets_disk_is_bluer),
        cmocka_unit_test(proto_wells_and_wells_are_in_the_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
