/* Setting a config from a JSON object. */
#include "config/config.h"
#include "core/arguments.h"
#include "core/math/float_mode.h"
#include "json/parse.h"

#include <bpt/json.h>

static bpt_status set_member(bpt_config *config, const char *name, const cJSON *member)
{
    if (cJSON_IsString(member)) return bpt_config_set(config, name, member->valuestring);
    if (cJSON_IsNumber(member)) return bpt_config_set_number(config, name, member->valuedouble);
    if (cJSON_IsBool(member))
        return bpt_config_set(config, name, cJSON_IsTrue(member) ? "true" : "false");
    if (cJSON_IsNull(member))
        return FAIL(BPT_ERROR_ARGUMENT, "%s is null; leave it out to keep its default", name);
    return FAIL(BPT_ERROR_ARGUMENT, "%s needs one value, not %s", name,
                cJSON_IsArray(member) ? "a list" : "an object");
}

/* Keys are compared by the parameter that they name, so "level" and "Level" collide too. The
 * search is short, since the first key that is unknown or repeated ends the reading. */
static bpt_status check_first_use(const cJSON *object, const cJSON *member,
                                  const bpt_parameter *parameter)
{
    for (const cJSON *earlier = object->child; earlier != member; earlier = earlier->next) {
        const bpt_parameter *named = NULL;
        TRY(bpt_parameter_find(earlier->string, &named));
        if (named == parameter)
            return FAIL(BPT_ERROR_ARGUMENT, "duplicate key: %s is given twice", parameter->name);
    }
    return BPT_OK;
}

static bpt_status set_members(bpt_config *config, const cJSON *object)
{
    if (cJSON_HasObjectItem(object, "digest") && cJSON_HasObjectItem(object, "config"))
        object = cJSON_GetObjectItem(object, "config");
    if (!cJSON_IsObject(object))
        return FAIL(BPT_ERROR_ARGUMENT, "a config is a JSON object, such as {\"level\": 28}");

    for (const cJSON *member = object->child; member; member = member->next) {
        const bpt_parameter *parameter = NULL;
        TRY(bpt_parameter_find(member->string, &parameter));
        TRY(check_first_use(object, member, parameter));
        TRY(set_member(config, parameter->name, member));
    }
    return BPT_OK;
}

bpt_status bpt_config_from_json(bpt_config *config, const char *text, size_t length)
{
    EXACT_FLOATS;
    REQUIRE(config);
    REQUIRE(text);
    cJSON *tree = NULL;
    TRY(json_parse(text, length, &tree));

    bpt_config draft = *config;
    const bpt_status status = set_members(&draft, tree);
    cJSON_Delete(tree);
    if (status == BPT_OK) *config = draft;
    return status;
}
