# The decimal-comma locale of comma_locale.c.

$(BUILD)/obj/tests/support/comma_locale.o: | $(BUILD)/de_DE/LC_NUMERIC

$(BUILD)/de_DE/LC_NUMERIC:
	@mkdir -p $(@D)
	@localedef -i de_DE -f ISO-8859-1 '$(abspath $(@D))'
