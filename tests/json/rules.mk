.PHONY: check-cjson-calls

$(BUILD)/tests/json/test_json: | $(BUILD)/de_DE/LC_NUMERIC $(BUILD)/ps_AF/LC_NUMERIC

$(BUILD)/ps_AF/LC_NUMERIC:
	@mkdir -p $(@D)
	@localedef -i ps_AF -f UTF-8 '$(abspath $(@D))'

# See lib/json/parse.h.
$(if $(filter 1,$(JSON)),test-c) test-json: check-cjson-calls
check-cjson-calls: $(call objects,$(wildcard lib/json/*.c))
	@test "$$(nm -u $^ | grep -o 'cJSON_.*' | sort -u | xargs)" = 'cJSON_Delete cJSON_ParseWithOpts' || \
	    { echo "lib/json calls more of cJSON than every copy of it has." >&2; exit 1; }
