# A validation that picks no cases also draws the star-formation history and the galaxies' relations.

.PHONY: star-formation-plot galaxies-plot

validate: $(if $(CASES),,star-formation-plot galaxies-plot)

star-formation-plot: shared
	@$(TEST_ENVIRONMENT) MPLBACKEND=agg $(PYTHON) tests/validate/plot_star_formation.py \
	    $(BUILD)/star-formation.png

galaxies-plot: shared
	@$(TEST_ENVIRONMENT) MPLBACKEND=agg $(PYTHON) tests/validate/plot_galaxies.py \
	    $(BUILD)/galaxy-relations.png
