# The JavaScript module's tests need emscripten, so `make test` leaves them out.

.PHONY: test-js

PACKAGES_js += $(if $(filter test-js,$(SETUP_FOR)),chromium chromium-driver python3-selenium \
    python3-pytest python3-numpy python3-pil)

test-js: npm-pack $$(DRIVER) ## try the JavaScript module in Node, and its package outside the checkout
	$(TEST_ENVIRONMENT) $(EMSCRIPTEN) PYTHON='$(PYTHON)' node --test --test-reporter=spec tests/js/*.test.mjs
	$(CHECK) -o pythonpath='tests/driver tests/viewer tests/web' tests/js/check_package.py
