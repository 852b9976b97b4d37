// Splits an amount of money among recipients, to the last unit. Header-only and freestanding.
#pragma once

#include <aliquot/amount.hpp>
#include <aliquot/batch_path.hpp>
#include <aliquot/plan.hpp>
#include <aliquot/result.hpp>
#include <aliquot/shares.hpp>
#include <aliquot/split_part.hpp>
#include <aliquot/status.hpp>
