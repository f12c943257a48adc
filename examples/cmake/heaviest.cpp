// libbpt from C++: handles that free themselves, errors as exceptions, and bodies in a vector.
#include <bpt/bpt.h>

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <vector>

using Config = std::unique_ptr<bpt_config, decltype(&bpt_config_destroy)>;
using Universe = std::unique_ptr<bpt_universe, decltype(&bpt_universe_destroy)>;

static void check(bpt_status status)
{
    if (status != BPT_OK) throw std::runtime_error(bpt_error_message());
}

static Universe make_universe(const char *model_level)
{
    bpt_config *made = nullptr;
    check(bpt_config_create(nullptr, &made));
    const Config config(made, bpt_config_destroy);
    check(bpt_config_set(config.get(), "model_level", model_level));

    bpt_universe *universe = nullptr;
    check(bpt_universe_create(config.get(), nullptr, &universe));
    return {universe, bpt_universe_destroy};
}

static bpt_body heaviest_body(const bpt_universe *universe)
{
    std::vector<bpt_body> bodies(bpt_universe_bodies(universe, nullptr, 0));
    bpt_universe_bodies(universe, bodies.data(), bodies.size());
    return *std::max_element(bodies.begin(), bodies.end(),
                             [](const auto &a, const auto &b) { return a.mass < b.mass; });
}

int main(int count, char **words)
{
    try {
        const Universe universe = make_universe(count > 1 ? words[1] : "4");
        check(bpt_universe_run(universe.get(), BPT_MILESTONE_RETURNED));
        const bpt_body body = heaviest_body(universe.get());
        std::printf("body %" PRIu32 " weighs %.1f, digest %016" PRIx64 "\n", body.id, body.mass,
                    bpt_universe_digest(universe.get()));
    } catch (const std::runtime_error &error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
