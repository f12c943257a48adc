/* Two players steer one universe over a slow link, and a spectator joins late.
 *
 * Only commands cross the link. A peer steps without waiting for them; when one arrives for a
 * tick that has passed, it rolls back to its snapshot of that tick and steps forward again. */
#include <bpt/bpt.h>

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    PLAYERS = 2,
    PEERS = PLAYERS + 1,
    FRAMES = 100,     /* One tick each. */
    JOIN_FRAME = 40,  /* When the spectator comes. */
    INPUT_DELAY = 2,  /* A player stamps its commands this many ticks ahead. */
    SLOWEST_LINK = 6, /* Frames. */
    WINDOW = 8,       /* Snapshots kept: more than a command can be late. */
    MOST_COMMANDS = PLAYERS * FRAMES
};

typedef struct checkpoint {
    void *snapshot;
    size_t bytes;
    size_t heard; /* How many commands the peer had then: the snapshot holds just those. */
} checkpoint;

typedef struct peer {
    bpt_universe *universe;
    checkpoint checkpoints[WINDOW]; /* By tick. */
    bpt_command heard[MOST_COMMANDS];
    size_t heard_count;
    unsigned rollbacks;
} peer;

typedef struct packet {
    bpt_command command;
    int arrival[PEERS]; /* The frame in which each peer gets it. */
} packet;

static void check(bpt_status status)
{
    if (status == BPT_OK) return;
    fprintf(stderr, "%s\n", bpt_error_message());
    exit(EXIT_FAILURE);
}

static void step(peer *peer)
{
    checkpoint *kept = &peer->checkpoints[bpt_universe_tick(peer->universe) % WINDOW];
    kept->heard = peer->heard_count;
    kept->bytes = bpt_universe_snapshot_size(peer->universe);
    free(kept->snapshot);
    kept->snapshot = malloc(kept->bytes);
    check(bpt_universe_snapshot(peer->universe, kept->snapshot, kept->bytes));
    check(bpt_universe_step(peer->universe, 1));
}

static void hear(peer *peer, bpt_command command)
{
    const uint32_t now = bpt_universe_tick(peer->universe);
    size_t known = peer->heard_count;
    peer->heard[peer->heard_count++] = command;

    if (command.tick < now) {
        const checkpoint *kept = &peer->checkpoints[command.tick % WINDOW];
        check(bpt_universe_restore(peer->universe, kept->snapshot, kept->bytes));
        known = kept->heard;
        peer->rollbacks++;
    }
    check(bpt_universe_submit(peer->universe, &peer->heard[known], peer->heard_count - known));
    while (bpt_universe_tick(peer->universe) < now) step(peer);
}

/* The newcomer is sent a player's oldest snapshot, which no packet on the link can predate, and
 * the commands that came after it. From there it catches up. */
static void join(peer *newcomer, const peer *player)
{
    const uint32_t now = bpt_universe_tick(player->universe);
    const checkpoint *oldest = &player->checkpoints[now % WINDOW];
    check(bpt_universe_from_snapshot(oldest->snapshot, oldest->bytes, NULL, &newcomer->universe));
    for (size_t i = oldest->heard; i < player->heard_count; i++) hear(newcomer, player->heard[i]);
    while (bpt_universe_tick(newcomer->universe) < now) step(newcomer);
}

/* Stands in for a player's hand and for the link. The spectator's packets come by player 0. */
static packet play(int player, int frame, uint32_t tick)
{
    packet packet = {.command = {.tick = tick + INPUT_DELAY,
                                 .kind = (uint32_t)(frame + player) % BPT_COMMAND_KIND_COUNT,
                                 .tag = (uint32_t)player,
                                 .ring = frame * 0.618,
                                 .tube = 0.2 * player,
                                 .mass = 5,
                                 .radius = 3,
                                 .speed = 0.5,
                                 .red = (float)player,
                                 .blue = (float)(1 - player),
                                 .count = 1}};
    packet.arrival[player] = frame;
    packet.arrival[1 - player] = frame + 1 + frame * 5 % SLOWEST_LINK;
    packet.arrival[PLAYERS] = packet.arrival[0];
    return packet;
}

static void run_game(peer peers[PEERS])
{
    static packet link[MOST_COMMANDS];
    int sent = 0;
    for (int frame = 0; frame < FRAMES + SLOWEST_LINK; frame++) {
        if (frame == JOIN_FRAME) join(&peers[PLAYERS], &peers[0]);
        for (int player = 0; player < PLAYERS && frame < FRAMES; player++)
            link[sent++] = play(player, frame, bpt_universe_tick(peers[player].universe));

        for (int at = 0; at < PEERS && peers[at].universe; at++) {
            for (int i = 0; i < sent; i++)
                if (link[i].arrival[at] == frame) hear(&peers[at], link[i].command);
            step(&peers[at]);
        }
    }
}

/* The config and the log are the whole game. */
static bpt_universe *replay(const bpt_universe *played)
{
    static bpt_command log[MOST_COMMANDS];
    const size_t count = bpt_universe_commands(played, log, MOST_COMMANDS);
    bpt_universe *universe;
    check(bpt_universe_create(bpt_universe_config(played), NULL, &universe));
    check(bpt_universe_submit(universe, log, count));
    check(bpt_universe_step(universe, bpt_universe_tick(played)));
    return universe;
}

/* A game compares digests now and then, and asks for each module's only when they differ. */
static bool agree(const bpt_universe *a, const bpt_universe *b)
{
    if (bpt_universe_digest(a) == bpt_universe_digest(b)) return true;
    for (bpt_module module = 0; module < BPT_MODULE_COUNT; module++)
        if (bpt_universe_module_digest(a, module) != bpt_universe_module_digest(b, module))
            printf("  differs in %s\n", bpt_module_name(module));
    return false;
}

int main(void)
{
    static peer peers[PEERS];
    bpt_config *config;
    check(bpt_config_create(NULL, &config));
    check(bpt_config_set(config, "model_level", "4"));
    for (int player = 0; player < PLAYERS; player++) {
        check(bpt_universe_create(config, NULL, &peers[player].universe));
        check(bpt_universe_run(peers[player].universe, BPT_MILESTONE_PHYSICAL_NOVA));
    }
    bpt_config_destroy(config);

    run_game(peers);

    bpt_universe *replayed = replay(peers[0].universe);
    printf("replay: digest %016" PRIx64 "\n", bpt_universe_digest(replayed));
    bool all_agree = true;
    for (int at = 0; at < PEERS; at++) {
        printf("peer %d: digest %016" PRIx64 " after %u rollbacks\n", at,
               bpt_universe_digest(peers[at].universe), peers[at].rollbacks);
        all_agree &= agree(peers[at].universe, replayed);
        bpt_universe_destroy(peers[at].universe);
        for (int i = 0; i < WINDOW; i++) free(peers[at].checkpoints[i].snapshot);
    }
    bpt_universe_destroy(replayed);
    return all_agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
