# A validation that picks no cases also draws the star-formation history.

.PHONY: star-formation-plot

validate: $(if $(CASES),,star-formation-plot)

star-formation-plot: shared
	@$(TEST_ENVIRONMENT) MPLBACKEND=agg $(PYTHON) tests/validate/plot_star_formation.py \
	    $(BUILD)/star-formation.png
