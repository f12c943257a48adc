# The JavaScript module's tests need emscripten, so `make test` leaves them out.

.PHONY: test-js

test-js: npm-pack web $$(DRIVER) ## try the JavaScript module in Node, and its package outside the checkout
	$(TEST_ENVIRONMENT) $(EMSCRIPTEN) node --test --test-reporter=spec $(ARGS) tests/js/*.test.mjs
