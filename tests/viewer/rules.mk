# The viewer's tests need an X display and OpenGL, so they are named check_*.py, which `make test`
# passes over. They borrow the driver's helpers.

.PHONY: test-viewer

PACKAGES_viewer += $(if $(filter test-viewer,$(SETUP_FOR)),xvfb xauth xdotool)

CHECK = $(PYTEST) -o pythonpath='tests/driver tests/viewer' $(ARGS)

# Without -noreset the server restarts whenever its last client leaves, and turns the next away.
test-viewer: viewer $$(DRIVER) ## work the viewer's keys and mouse under Xvfb
	xvfb-run -a -s '-screen 0 1024x600x24 -noreset' env $(CHECK) tests/viewer/check_viewer.py
