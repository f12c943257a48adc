/* Carrying out the commands of a tick. */
#include "step/commands/apply.h"

#include "core/math/colour.h"
#include "core/status.h"
#include "matter/measure/nearby.h"

#include <string.h>

/* The birth mass that a commanded supernova reports, which sets the rank of its flash. */
static const float SUPERNOVA_SUNS = 15;
/* A sort costs about as much as measuring the distance to this share of the bodies. */
static const double SWEEPS_WORTH_A_SORT = 0.5;

typedef struct command_run {
    const logged_command *begin, *end;
} command_run;

/* A command at work on the bodies within its radius. */
typedef struct disc disc;
struct disc {
    matter *matter;
    const logged_command *command;
    place centre;
    const workers *workers;
    void (*act)(disc *disc, uint32_t slot);
    uint32_t bodies;
};

static command_run commands_due(const bpt_universe *universe)
{
    const command_queue *queue = &universe->queue;
    if (queue->due_count == 0) return (command_run){NULL, NULL};
    return (command_run){queue->due, queue->due + queue->due_count};
}

static place place_of(const logged_command *command)
{
    return (place){angle_of(command->ring), angle_of(command->tube)};
}

static uint32_t colour_of(const logged_command *command)
{
    return colour_pack((const double[]){command->red, command->green, command->blue});
}

static double length_of(double ring, double tube)
{
    return exact_sqrt(ring * ring + tube * tube);
}

static void visit_slots(void *context, const uint32_t *slots, uint32_t count)
{
    disc *disc = context;
    for (uint32_t i = 0; i < count; i++) disc->act(disc, slots[i]);
}

static void act_on_disc(disc *disc, void (*act)(struct disc *, uint32_t))
{
    disc->act = act;
    bodies_visit_within(disc->matter, disc->centre, disc->command->radius, visit_slots, disc,
                        disc->workers);
}

static void push_body(disc *disc, uint32_t slot)
{
    const logged_command *push = disc->command;
    const motion_view at = bodies_motion(disc->matter);
    const double scale_squared = matter_scale_squared(disc->matter);
    const offset away =
        skin_offset(&disc->matter->settings.skin, disc->centre, body_place(disc->matter, slot));
    const double distance = length_of(away.ring, away.tube);
    const double outward = distance > 0 ? push->speed / distance : 0;

    const double p_ring = at.p_ring[slot] + scale_squared * (push->v_ring + outward * away.ring);
    const double p_tube = at.p_tube[slot] + scale_squared * (push->v_tube + outward * away.tube);
    const double light = scale_squared * disc->matter->settings.light_speed;
    const double held = light / max_f64(length_of(p_ring, p_tube), light);
    at.p_ring[slot] = (float)(p_ring * held);
    at.p_tube[slot] = (float)(p_tube * held);
}

static void count_body(disc *disc, uint32_t slot)
{
    (void)slot;
    disc->bodies++;
}

static void pour_into_body(disc *disc, uint32_t slot)
{
    const logged_command *gas = disc->command;
    matter *matter = disc->matter;
    const motion_view at = bodies_motion(matter);
    body_record *body = body_edit(matter, slot);
    const double scale_squared = matter_scale_squared(matter);
    const double mass = gas->mass / disc->bodies;
    const double of_mass = mass / (body->gas + body->locked + mass);
    const double of_gas = mass / (body->gas + mass);

    at.p_ring[slot] =
        (float)(at.p_ring[slot] * (1 - of_mass) + scale_squared * gas->v_ring * of_mass);
    at.p_tube[slot] =
        (float)(at.p_tube[slot] * (1 - of_mass) + scale_squared * gas->v_tube * of_mass);
    body->metals = (float)(body->metals * (1 - of_gas) + gas->metals * of_gas);
    body->colour = colour_mix(body->colour, colour_of(gas), of_mass);
    body->gas += mass;
    matter_refresh_body(matter, slot);
}

/* Returns false if no body is there to take the gas. */
static bool pour_gas(disc *disc)
{
    act_on_disc(disc, count_body);
    if (disc->bodies > 0) act_on_disc(disc, pour_into_body);
    return disc->bodies > 0;
}

static void detonate(bpt_universe *universe, const logged_command *command, events *events)
{
    const place at = place_of(command);
    feedback_detonate(&universe->settings.feedback, &universe->matter, at, command->count,
                      universe->tick, &universe->workers);
    events_report(events, at,
                  (bpt_event){.kind = BPT_EVENT_SUPERNOVA,
                              .id = BPT_NO_ID,
                              .other = BPT_NO_ID,
                              .mass = SUPERNOVA_SUNS,
                              .count = command->count,
                              .tag = command->tag});
}

static void report_added(const logged_command *command, bpt_event_kind kind, uint32_t id,
                         uint32_t count, events *events)
{
    events_report(events, place_of(command),
                  (bpt_event){.kind = kind,
                              .id = id,
                              .other = BPT_NO_ID,
                              .mass = (float)command->mass,
                              .count = count,
                              .tag = command->tag});
}

static void add_member(matter *matter, const logged_command *command, events *events)
{
    const newcomer newcomer = {place_of(command), command->v_ring, command->v_tube};
    if (command->kind == BPT_COMMAND_ADD_WELL) {
        const uint32_t id = well_id_of_member(matter, wells_count(matter).members);
        matter_add_well(matter, newcomer, (well_record){.mass = command->mass, .awake = 1});
        report_added(command, BPT_EVENT_WELL_ADDED, id, 1, events);
        return;
    }
    const uint32_t id = body_id_of_member(matter, bodies_count(matter).members);
    const body_record body = {
        .gas = command->mass, .metals = command->metals, .colour = colour_of(command)};
    matter_add_body(matter, newcomer, body);
    report_added(command, BPT_EVENT_BODY_ADDED, id, 1, events);
}

bpt_status commands_reserve(bpt_universe *universe)
{
    const command_run due = commands_due(universe);
    matter *matter = &universe->matter;
    uint32_t bodies = 0, wells = 0;
    double mass = matter_total_mass(matter);
    for (const logged_command *command = due.begin; command != due.end; command++) {
        bodies += command->kind == BPT_COMMAND_ADD_GAS || command->kind == BPT_COMMAND_ADD_BODY;
        wells += command->kind == BPT_COMMAND_ADD_WELL;
        mass += command->mass;
    }
    if (bodies + wells == 0) return BPT_OK;

    const workers *workers = &universe->workers;
    const uint32_t members = bodies_count(matter).members + bodies;
    TRY(matter_reserve(matter, members, wells_count(matter).members + wells, workers));
    TRY(galaxies_reserve(&universe->galaxies, wells_count(matter).members + wells, workers));
    return stars_reserve(&universe->stars, members, mass, workers);
}

/* A search must widen by how far the fastest body has gone since the last sort. Once the searches
 * between them would sweep the field for that, a sort is the cheaper. */
static void sort_for_searches(matter *matter, command_run due, const workers *workers)
{
    double searches = 0;
    for (const logged_command *command = due.begin; command != due.end; command++)
        searches += command->kind <= BPT_COMMAND_ADD_GAS;
    const double margin = 2 * bodies_count(matter).drift, side = matter->settings.skin.side;
    if (searches * margin * margin > SWEEPS_WORTH_A_SORT * side * side)
        matter_sort(matter, workers);
}

void commands_apply(bpt_universe *universe, events *events)
{
    const command_run due = commands_due(universe);
    if (due.begin == due.end) return;
    matter *matter = &universe->matter;
    matter_synchronise(matter, &universe->workers);
    sort_for_searches(matter, due, &universe->workers);

    /* Nothing may search between an add and the settle, so newcomers wait at the list's head. */
    logged_command *waiting = universe->queue.due;
    uint32_t newcomers = 0;
    bool mass_added = false;
    for (const logged_command *command = due.begin; command != due.end; command++) {
        disc disc = {.matter = matter,
                     .command = command,
                     .centre = place_of(command),
                     .workers = &universe->workers};
        if (command->kind == BPT_COMMAND_PUSH)
            act_on_disc(&disc, push_body);
        else if (command->kind == BPT_COMMAND_SUPERNOVA)
            detonate(universe, command, events);
        else if (command->kind != BPT_COMMAND_ADD_GAS || !pour_gas(&disc))
            memmove(&waiting[newcomers++], command, sizeof *command);
        else
            report_added(command, BPT_EVENT_GAS_ADDED, BPT_NO_ID, disc.bodies, events);
        matter->totals.added += command->mass;
        mass_added |= command->mass > 0;
    }

    for (uint32_t index = 0; index < newcomers; index++)
        add_member(matter, &waiting[index], events);
    if (mass_added) matter_settle(matter, &universe->workers);
}
