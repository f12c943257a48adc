# The C# binding's tests need Mono and .NET, so `make test` leaves them out.

.PHONY: test-csharp

PACKAGES_csharp += $(if $(filter test-csharp,$(SETUP_FOR)),mono-mcs python3-pytest python3-numpy python3-pil)

# Debian 12 has no .NET, so it comes from conda-forge.
DOTNET ?= $(TOOLS)-dotnet/lib/dotnet/dotnet

$(TOOLS)-dotnet/lib/dotnet/dotnet:
	micromamba create -q -y -p '$(abspath $(TOOLS)-dotnet)' -c conda-forge dotnet-sdk=8

CSHARP_RUNTIMES = csharp $(filter $(TOOLS)%,$(DOTNET))

test-csharp: $$(CSHARP_RUNTIMES) $$(DRIVER) ## try the C# binding under Mono and .NET
	DOTNET='$(DOTNET)' $(PYTEST) tests/csharp/check_csharp.py $(ARGS)
