import { topic, variadic } from './topic.ts';

const KERNEL_RULES =
  'The kernel must capture by value. It cannot throw, allocate, recurse, or call through a function pointer or a virtual function.';

export const RUNTIME = [
  topic(
    'queue',
    [
      'queue(property_list properties = {})',
      'queue(DeviceSelector selector, property_list properties = {})',
      'queue(device target, async_handler onError, property_list properties = {})',
    ],
    'Sends work to one device. Submitting returns at once, and commands may run in any order that their dependencies allow, unless the queue has `property::queue::in_order`.',
  ),
  topic(
    'queue.submit',
    'event submit(CommandGroup function)',
    'Calls `function` now, on the host, with a `handler`. The function states its needs (accessors, `depends_on`) and at most one action, which runs later, once those needs are met.',
  ),
  topic('queue.wait', 'void wait()', 'Blocks until everything submitted to this queue so far has finished.'),
  topic(
    'queue|event.wait_and_throw',
    'void wait_and_throw()',
    "Waits, then gives any asynchronous errors to the queue's `async_handler`.",
  ),
  topic(
    'queue.throw_asynchronous',
    'void throw_asynchronous()',
    'Gives the asynchronous errors collected so far to the `async_handler`, without waiting.',
  ),
  topic('queue.get_device', 'device get_device() const', 'The device on which this queue runs its commands.'),
  topic(
    'queue.get_context',
    'context get_context() const',
    "The queue's context. A USM pointer is valid only in the context that it was allocated in.",
  ),
  topic('queue.is_in_order', 'bool is_in_order() const', 'Whether each command waits for the one submitted before it.'),
  variadic(
    'queue.parallel_for',
    [
      'event parallel_for(range<N> size, Kernel kernel)',
      'event parallel_for(nd_range<N> space, Kernel kernel)',
      'event parallel_for(range<N> size, event after, Kernel kernel)',
      'event parallel_for(range<N> size, Reduction reduction, Kernel kernel)',
    ],
    `Submits a kernel that runs once for each point of the range, in no set order, and returns without waiting. The kernel takes an \`id\` or an \`item\`, or for an \`nd_range\` an \`nd_item\`.\n\n${KERNEL_RULES}`,
  ),
  variadic(
    'handler.parallel_for',
    [
      'void parallel_for(range<N> size, Kernel kernel)',
      'void parallel_for(nd_range<N> space, Kernel kernel)',
      'void parallel_for(range<N> size, Reduction reduction, Kernel kernel)',
    ],
    `Makes this command group run a kernel once for each point of the range, in no set order. The kernel takes an \`id\` or an \`item\`, or for an \`nd_range\` an \`nd_item\`.\n\n${KERNEL_RULES}`,
  ),
  topic(
    'queue|handler.single_task',
    'single_task(Kernel kernel)',
    `Runs a kernel with no parameters exactly once on the device.\n\n${KERNEL_RULES}`,
  ),
  topic(
    'handler.parallel_for_work_group',
    'void parallel_for_work_group(range<N> groups, range<N> groupSize, Kernel kernel)',
    'Hierarchical parallelism: the kernel takes a `group` and runs once for each work-group. Its variables are shared by the work-items that it starts with `parallel_for_work_item`.',
  ),
  topic(
    'queue|handler.memcpy',
    'memcpy(void *destination, const void *source, size_t bytes)',
    'Copies **bytes** between host or USM memory that does not overlap. It is asynchronous: wait for it before using the result.',
  ),
  topic(
    'queue|handler.copy',
    [
      'copy(const T *source, T *destination, size_t count)',
      'copy(accessor source, T *destination)',
      'copy(const T *source, accessor destination)',
    ],
    'Copies **elements**, asynchronously. The source comes first, unlike in `memcpy`.',
  ),
  topic(
    'queue|handler.memset',
    'memset(void *destination, int value, size_t bytes)',
    'Sets each **byte** of USM memory to `value`, asynchronously. To set elements, use `fill`.',
  ),
  topic(
    'queue|handler.fill',
    ['fill(void *destination, const T &pattern, size_t count)', 'fill(accessor destination, const T &value)'],
    'Writes `count` copies of a value, asynchronously. The type of `pattern` decides their size.',
  ),
  topic(
    'queue|handler.prefetch',
    'prefetch(const void *address, size_t bytes)',
    'A hint to move shared USM to the device before a kernel needs it. It changes no result.',
  ),
  topic(
    'queue|handler.mem_advise',
    'mem_advise(const void *address, size_t bytes, int advice)',
    'A hint about how USM will be used. Each device defines its own values of `advice`.',
  ),
  topic(
    'handler',
    'class handler',
    'Builds one command group: first what it needs, then one action such as a kernel or a copy. Only `queue::submit` makes one, and it is valid only during that call.',
  ),
  topic(
    'handler.depends_on',
    ['void depends_on(event after)', 'void depends_on(const std::vector<event> &after)'],
    'Makes this command wait for others. Accessors order commands by themselves, but USM pointers do not.',
  ),
  topic(
    'handler.require',
    'void require(accessor placeholder)',
    'Ties an accessor that was made without a handler to this command group.',
  ),
  topic(
    'handler.host_task',
    'void host_task(Function function)',
    'Runs ordinary C++ on the host as a command, when its dependencies are met.',
  ),
  topic(
    'handler.update_host',
    'void update_host(accessor data)',
    "Brings the host memory behind the accessor's buffer up to date.",
  ),
  topic(
    'handler.set_specialization_constant',
    'void set_specialization_constant<Id>(T value)',
    "Sets the value that this command's kernel reads through its `kernel_handler`.",
  ),
  topic(
    'specialization_id',
    'constexpr specialization_id<T> name(defaultValue)',
    'Names a constant whose value the host chooses at run time, before the kernel is launched.',
  ),
  topic(
    'kernel_handler kernel_handler.get_specialization_constant',
    'T kernel_handler::get_specialization_constant<Id>()',
    'A kernel takes a `kernel_handler` as its last parameter to read specialization constants.',
  ),
  topic(
    'event',
    'class event',
    'Stands for a submitted command. Wait for it, make another command depend on it, or ask how long it took.',
  ),
  topic('event.wait', 'void wait()', 'Blocks until this command has finished, and so all that it depended on.'),
  topic(
    'event.get_profiling_info',
    'uint64_t get_profiling_info<info::event_profiling::command_start>() const',
    'A time in nanoseconds: `command_submit`, `command_start` or `command_end`. The queue needs `property::queue::enable_profiling`.',
  ),
  topic(
    'device',
    ['device()', 'device(DeviceSelector selector)'],
    'A CPU, GPU or accelerator that can run kernels. With no argument, it is the one that `default_selector_v` chooses.',
  ),
  topic(
    'device|platform|context|queue|event.get_info',
    'auto get_info<Descriptor>() const',
    'Answers the query that the template argument names, such as `info::device::name`, `max_work_group_size` or `local_mem_size`.',
  ),
  topic(
    'device|platform.has',
    'bool has(aspect feature) const',
    'Whether an optional feature, such as `aspect::fp64`, is there. For a platform, all its devices must have it.',
  ),
  topic('device.is_cpu|is_gpu|is_accelerator', 'bool $() const', 'Whether the device is of this type.'),
  topic(
    'device|platform|context.get_devices',
    'std::vector<device> get_devices()',
    'Lists devices: those of a platform or a context, or for the static `device::get_devices` those of every platform.',
  ),
  topic('device|context.get_platform', 'platform get_platform() const', 'The platform that this belongs to.'),
  topic('platform', 'class platform', "The devices that one backend's driver offers."),
  topic(
    'platform.get_platforms',
    'static std::vector<platform> get_platforms()',
    'Every platform that the program can see.',
  ),
  topic(
    'context',
    'context(device member, property_list properties = {})',
    'Devices of one platform that can share USM allocations and compiled kernels.',
  ),
  topic(
    'aspect',
    'enum class aspect',
    'An optional feature of a device, such as `fp64`, `fp16`, `atomic64` or `usm_shared_allocations`. Launching a kernel that needs a missing one throws `errc::kernel_not_supported`.',
  ),
  topic(
    'default_selector_v',
    'queue q{default_selector_v}',
    'Lets the implementation choose the device. `ONEAPI_DEVICE_SELECTOR` narrows what it chooses from.',
  ),
  topic(
    'cpu_selector_v gpu_selector_v accelerator_selector_v',
    'queue q{$}',
    'Chooses a device of this type. If there is none, the constructor throws `errc::runtime`.',
  ),
  topic(
    'aspect_selector',
    'aspect_selector(aspect... required)',
    'Makes a selector that accepts only devices with all these aspects.',
  ),
  topic(
    'in_order',
    'property::queue::in_order{}',
    'Makes each command of a queue wait for the one before it, so that USM needs no events.',
  ),
  topic(
    'enable_profiling',
    'property::queue::enable_profiling{}',
    "Makes a queue's events record times for `get_profiling_info`.",
  ),
  variadic(
    'property_list',
    'property_list(Properties... properties)',
    'Options for the constructor of a queue, a buffer, an accessor or a reduction.',
  ),
  topic(
    'exception',
    'class exception : public virtual std::exception',
    'What SYCL throws. `what()` explains it, and `code()` gives an `errc`. Errors of commands that run later go to the `async_handler` instead.',
  ),
  topic(
    'errc',
    'enum class errc',
    'The kind of a `sycl::exception`, such as `runtime`, `nd_range`, `invalid` or `kernel_not_supported`.',
  ),
  topic(
    'async_handler exception_list',
    'using async_handler = std::function<void(exception_list)>',
    'Given to a queue, the function receives errors that arose after submission, when `wait_and_throw` or `throw_asynchronous` is called.',
  ),
  topic(
    'stream',
    'stream(size_t totalBytes, size_t bytesPerItem, handler &commands)',
    'Lets a kernel print with `<<`. The text appears by the time that the kernel has finished, and work-items may print in any order.',
  ),
  topic('endl', 'out << sycl::endl', 'Ends the line in a `sycl::stream`, and flushes it.'),
  topic(
    'kernel_bundle get_kernel_bundle',
    'kernel_bundle<State> get_kernel_bundle<State>(const context &owner)',
    "A set of the program's kernels with their device images, in the input, object or executable state.",
  ),
  topic(
    'SYCL_EXTERNAL',
    'SYCL_EXTERNAL int f(int);',
    'Lets kernels call a function that is defined in another source file. Put it on both the declaration and the definition.',
  ),
];
