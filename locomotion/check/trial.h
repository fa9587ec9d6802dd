// The path by which released programs include the engine protocol's types.
#pragma once

#include "engine/trial.h"
