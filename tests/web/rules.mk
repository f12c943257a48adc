# The web example's tests need emscripten and Chromium, so `make test` leaves them out.

.PHONY: test-web

PACKAGES_web += $(if $(filter test-web,$(SETUP_FOR)),chromium chromium-driver python3-selenium)

test-web: web $$(DRIVER) ## try the page in headless Chromium
	$(CHECK) tests/web/check_*.py
