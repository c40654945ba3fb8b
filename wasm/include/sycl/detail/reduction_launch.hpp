// Kernels with reductions. The program's kernel leaves partial results in temporary memory, and a second kernel folds
// them. There are no atomics, so a floating-point result is the same on every run.
#pragma once

#include <sycl/detail/kernel_binding.hpp>
#include <sycl/detail/kernel_entry.hpp>
#include <sycl/detail/reduction_variable.hpp>
#include <sycl/nd_item.hpp>

#include <algorithm>

namespace sycl::detail {

template <typename KernelName> class reduction_fold;

template <typename T> T &as_lvalue(T &&value) { return static_cast<T &>(value); }

constexpr std::size_t divide_rounding_up(std::size_t x, std::size_t y) { return x / y + (x % y != 0); }

// Which indices of a range each of `items` work-items runs: at most `run` of them, `index_step` apart, starting from
// its id times `item_step`.
struct reduction_plan {
  std::size_t items;
  std::size_t run;
  std::size_t item_step;
  std::size_t index_step;
};

reduction_plan plan_reduction(std::size_t indices, std::size_t bytes_per_item, bool on_cpu);

template <typename Reduction>
void allocate_partials(command_group &commands, Reduction &reduction, std::size_t columns) {
  using partial = typename Reduction::partial;
  const std::size_t bytes =
      checked_volume(range<2>(std::max<std::size_t>(columns, 1), Reduction::extent * sizeof(partial)));
  reduction.partials = static_cast<partial *>(commands.allocate_temporary(bytes));
  reduction.columns = columns;
}

template <typename Name, typename... Reductions>
void launch_folds(command_group &commands, std::size_t count, const Reductions &...reductions) {
  const std::size_t fan_in = commands.targets_cpu() ? 1024 : 64;
  const std::size_t elements = std::max({Reductions::extent...});
  do {
    const std::size_t step = count > fan_in ? divide_rounding_up(count, fan_in) : 1;
    const auto fold = [=] { (reductions.fold(__syclpad_global_id(1), __syclpad_global_id(0), step, count), ...); };
    launch_entry<reduction_fold<Name>>(commands, task_arguments<decltype(fold)>{fold}, range<2>(elements, step));
    count = step;
  } while (count > 1);
}

template <typename Name, int Dimensions, typename Kernel, typename... Reductions>
void launch_reduction(command_group &commands, const range<Dimensions> &size, const Kernel &kernel,
                      Reductions... reductions) {
  using Item = item_for<Kernel, Dimensions, typename Reductions::reducer_type &...>;
  if constexpr (check_kernel<Kernel, Item, typename Reductions::reducer_type &...>()) {
    const std::size_t indices = checked_volume(size);
    const reduction_plan plan = plan_reduction(
        indices, ((Reductions::extent * sizeof(typename Reductions::partial)) + ...), commands.targets_cpu());
    (allocate_partials(commands, reductions, plan.items), ...);

    const auto work = [=, body = bind_handler<Item, typename Reductions::reducer_type &...>(commands, kernel)] {
      [&](auto &&...accumulators) {
        const std::size_t column = __syclpad_global_id(0), first = column * plan.item_step;
        const std::size_t count = std::min(plan.run, divide_rounding_up(indices - first, plan.index_step));
        for (std::size_t i = 0; i < count; ++i) {
          const std::size_t index = first + i * plan.index_step;
          __syclpad_at_work_item(index);
          body(factory::make<Item>(delinearize(index, size), size), as_lvalue(accumulators.reducer())...);
        }
        (accumulators.store(column), ...);
      }(accumulator<Reductions>(reductions)...);
    };
    commands.state_shape(make_launch_shape<Dimensions>(size, nullptr));
    launch_entry<Name>(commands, task_arguments<decltype(work)>{work}, range<1>(plan.items));
    launch_folds<Name>(commands, plan.items, reductions...);
  } else {
    static_assert(accepts<Kernel, Item, typename Reductions::reducer_type &...>(),
                  "a kernel with reductions takes a sycl::id or sycl::item, and then an `auto &` for each reduction");
  }
}

template <typename Name, int Dimensions, typename Kernel, typename... Reductions>
void launch_reduction(command_group &commands, const nd_range<Dimensions> &space, const Kernel &kernel,
                      Reductions... reductions) {
  using Item = nd_item<Dimensions>;
  if constexpr (check_kernel<Kernel, Item, typename Reductions::reducer_type &...>()) {
    // The launch reports an empty work-group.
    const std::size_t groups = space.get_local_range().size() == 0 ? 0 : checked_volume(space.get_group_range());
    (allocate_partials(commands, reductions, groups), ...);

    const auto work = [=, offset = space.get_offset(),
                       body = bind_handler<Item, typename Reductions::reducer_type &...>(commands, kernel)] {
      [&](auto &&...accumulators) {
        const Item self = factory::make<Item>(offset);
        body(Item(self), as_lvalue(accumulators.reducer())...);
        (accumulators.store_for_group(self.get_group()), ...);
      }(accumulator<Reductions>(reductions)...);
    };
    launch_entry<Name>(commands, task_arguments<decltype(work)>{work}, space.get_global_range(),
                       space.get_local_range());
    launch_folds<Name>(commands, groups, reductions...);
  } else {
    static_assert(accepts<Kernel, Item, typename Reductions::reducer_type &...>(),
                  "a kernel with reductions takes a sycl::nd_item, and then an `auto &` for each reduction");
  }
}

// The kernel comes after the reductions, where no parameter can name it: rotate it to the front.
template <typename Name, typename Space, typename First, typename... Rest>
void launch_with_reductions(command_group &commands, const Space &space, const First &first, const Rest &...rest) {
  constexpr std::size_t reductions = (is_reduction<First> + ... + is_reduction<Rest>);
  if constexpr (reductions != sizeof...(Rest))
    static_assert(reductions == sizeof...(Rest),
                  "parallel_for takes a range, any sycl::reduction objects, and one kernel");
  else if constexpr (is_reduction<First>)
    launch_with_reductions<Name>(commands, space, rest..., first);
  else
    launch_reduction<kernel_name<Name, First>>(commands, space, first, rest...);
}

} // namespace sycl::detail
