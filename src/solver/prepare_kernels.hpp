#pragma once

#include "solver/contact_batch.hpp"

HWY_BEFORE_NAMESPACE();
namespace graze::HWY_NAMESPACE {

/// `ContactKernels::prepare`.
bool prepare(const ContactContext& context, const BatchRun& run);

}  // namespace graze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
