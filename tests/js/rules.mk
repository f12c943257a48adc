# The JavaScript module's tests need emscripten, so `make test` leaves them out.

.PHONY: test-js

PACKAGES_js += $(if $(filter test-js,$(SETUP_FOR)),chromium chromium-driver python3-selenium)

test-js: npm-pack $$(DRIVER) ## try the JavaScript module in Node, and its package outside the checkout
	$(TEST_ENVIRONMENT) $(EMSCRIPTEN) node --test --test-reporter=spec tests/js/*.test.mjs
	$(CHECK) -o pythonpath='tests/driver tests/viewer tests/web' tests/js/check_package.py
