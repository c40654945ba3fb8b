/**
 * The preset dictionary of format 1, with the commonest text last, where it is cheapest to refer to.
 * Every link depends on every byte of it, so it can never change: a better one needs a new format.
 */
export const DICTIONARY = String.raw`Licensed under the Apache License, Version 2.0 (the "License"); you may not use this file except in compliance with the License. You may obtain a copy of the License at http://www.apache.org/licenses/LICENSE-2.0 Unless required by applicable law or agreed to in writing, software distributed under the License is distributed on an "AS IS" BASIS, WITHOUT WARRANTIES OR CONDITIONS OF ANY KIND, either express or implied. See the License for the specific language governing permissions and limitations under the License.
Creative Commons Attribution-ShareAlike 4.0 International License. You should have received a copy of the license along with this work. If not, see <http://creativecommons.org/licenses/by-sa/4.0/>.
All rights reserved. University Codeplay Software Khronos Group https://github.com/intel/llvm/issues/ WITH LLVM-exception BSD-3-Clause
//==============================================================
// Copyright (C) 2020 Intel Corporation
// SPDX-License-Identifier: MIT
//--------------------------------------------------------------
/***************************************************************
[opencl:cpu][opencl:0] Intel(R) OpenCL, Intel(R) Core(TM) Xeon(R) CPU @ GHz OpenCL 3.0 (Build 0) [level_zero:gpu][level_zero:0] Intel(R) oneAPI Unified Runtime over Level-Zero, Intel(R) UHD Graphics [cuda:gpu][cuda:0] NVIDIA CUDA BACKEND, NVIDIA GeForce RTX [hip:gpu] AMD HIP BACKEND Platform #0: FPGA Emulation Device
tmp-foreign-leftovers tmp-full toolchain-front kernel-sets first-image selector-ignores-backend memmove-length unreserved-cubin-name dpcpp-2021.09 SYCL_DEVICE_FILTER= SYCL_BE=PI_CUDA SYCL_DEVICE_TYPE=GPU
clang++ -fsycl -O2 -std=c++20 -Wall -fsycl-unnamed-lambda -fsycl-device-code-split=per_kernel -fsycl-targets=nvptx64-nvidia-cuda,spir64_x86_64,spir64_gen,amdgcn-amd-amdhsa -Xsycl-target-backend --cuda-gpu-arch=sm_ --offload-arch=gfx nvidia_gpu_sm_ -c main.o -o a.out && ./a.out
// RUN: %{build} -o %t.out
// CHECK: // REQUIRES: // TODO: // NOTE: Exercise Task: Step 1: Hint: Try changing the following example shows how to demonstrates a simple implementation of the algorithm, which should be different from the previous version because otherwise it would not have been possible. This program computes the number of elements in the array using multiple threads running in parallel, and then compares them with the reference solution. Note that we can also use another function instead, since there is no need to do anything here until all of the operations are complete. Make sure that every work-item has finished writing before any other one reads its neighbour's value. The runtime will automatically synchronize when the buffer goes out of scope and is destroyed at the end of this block, so only the first and the last iteration must be handled separately. For more information about performance, see the specification. Each work-group loads a tile of the input matrix into local memory, where it is shared between the work-items within the same sub-group. We want to measure the execution time without the transfer, but does not always require an explicit dependency. If you are not sure what happens after that, just run it again several times. boundary condition, temperature, position, velocity, particles, distance, histogram, convolution, filter, image, pixel, stencil, transpose, prefix sum, dot product, vector addition, matrix multiplication, random numbers, average, minimum, maximum, threshold, tolerance, precision, accumulate, partial results, intermediate, temporary, contiguous, corresponding, dimensions, two-dimensional, arguments, parameters, variables, constructor, structure, pointer, address space, available, supported, selected, default, current, original, second, single, whole, large, small, correct, undefined behaviour, race condition, asynchronous errors, through, while, these, their, than, still, never, might, means, given, used, called, returns, contains, provides, allows, ensures, avoid, across, along, above, below, inside, outside, order, point, row, column, left, right, next, per
// Define the kernel. Declare Construct Calculate Compute Perform Process Display Select Launch Update Store Read Write Get Set up
// Create a queue on the default device. Allocate unified shared memory (USM) for the input and output vectors
// Initialize the data on the host. Submit a command group to the queue. Create accessors to the buffers
// Copy the result back from the device to the host. Wait for the kernel to finish. Verify Check the results. Print the output. Free the memory
#pragma once
#pragma unroll
#ifdef __SYCL_DEVICE_ONLY__
#ifndef NDEBUG
#if defined(
#else
#endif
#define SIZE 1024
extern SYCL_EXTERNAL inline void __attribute__((always_inline)) [[sycl::reqd_work_group_size( [[sycl::reqd_sub_group_size(16)]] [[maybe_unused]] typedef namespace {
enum class  : public virtual override noexcept nullptr operator()(operator[] explicit mutable volatile this-> delete[] new float[ switch (case default: break; continue; while (true) do { if constexpr (std::is_same_v<T, decltype(static_assert(reinterpret_cast<unsigned char *>(unsigned long long std::uint64_t std::uint8_t std::int32_t int64_t uint32_t
template <typename T, int Dimensions>
struct Point {
 public:
 private:
};
std::numeric_limits<float>::max() std::array<int, std::pair<std::tuple<std::map<std::unique_ptr<std::make_shared<std::move(std::swap(std::sort(std::fill(std::iota(std::generate(std::transform(std::accumulate(std::equal(std::copy(std::min(std::max(std::abs(std::fabs(std::memset(std::to_string(std::string std::stoi(std::atoi(argv[1]) argc > 1 ? std::runtime_error("std::ofstream file(std::ifstream std::ios::binary std::cin >> std::setw(std::fixed << std::setprecision(std::boolalpha std::mt19937 gen(std::uniform_real_distribution<float> dist(rand() % RAND_MAX EXIT_FAILURE EXIT_SUCCESS exit(1); fprintf(stderr, "Usage: %s %zu %f std::printf("%d\n", .push_back(.empty().begin(), .end(), 
  auto start = std::chrono::high_resolution_clock::now(); std::chrono::steady_clock::now();
  double elapsed = std::chrono::duration_cast<std::chrono::microseconds>(end - start).count(); std::chrono::duration<double, std::milli> milliseconds seconds
sycl::specialization_id<sycl::kernel_handler get_specialization_constant< get_kernel_bundle<sycl::bundle_state::executable> sycl::ext::oneapi::experimental::printf( sycl::ext::intel:: sycl::multi_ptr<get_multi_ptr<sycl::access::decorated::no>() get_pointer() sycl::usm::alloc::shared usm_allocator< sycl::half sycl::float4 sycl::vec<float, 4> sycl::marray<sycl::sqrt(sycl::rsqrt(sycl::exp(sycl::log(sycl::sin(sycl::cos(sycl::pow(sycl::fabs(sycl::fma(sycl::clamp(sycl::min(sycl::dot(
sycl::info::device::max_compute_units info::device::global_mem_size local_mem_size sub_group_sizes driver_version vendor device_type::gpu .is_gpu() .is_cpu() .has(sycl::aspect::fp64) aspect::usm_shared_allocations aspect::usm_device_allocations get_backend() .get_context() get_platform().get_info<sycl::info::platform::name>()
  for (const auto &platform : sycl::platform::get_platforms()) {
    for (const auto &device : platform.get_devices()) {
dev.get_info<sycl::info::device::max_work_group_size>();
sycl::property_list{sycl::property::queue::enable_profiling{}} sycl::property::queue::in_order() sycl::property::buffer::use_host_ptr set_final_data(
event.get_profiling_info<sycl::info::event_profiling::command_start>(); command_end>()
  auto exception_handler = [](sycl::exception_list exceptions) {
    for (std::exception_ptr const &e : exceptions) {
      try {
        std::rethrow_exception(e);
      } catch (sycl::exception const &e) {
        std::cerr << "Caught asynchronous SYCL exception: " << e.what() << std::endl; std::terminate(); sycl::errc:: e.code() throw_asynchronous(); catch (const std::exception& e)
parallel_for_work_group(sycl::group<1> parallel_for_work_item([&](sycl::h_item<1> sycl::sub_group sg = item.get_sub_group(); get_local_linear_id() get_global_linear_id() get_group_linear_id() get_linear_id() get_group_range(0) get_global_range(0) get_range() .leader() sycl::group_broadcast(sycl::select_from_group(shift_group_left(permute_group_by_xor(any_of_group(inclusive_scan_over_group(exclusive_scan joint_reduce(sycl::reduce_over_group(item.get_group(), sycl::maximum<int>() sycl::minimum<
sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device, sycl::access::address_space::global_space> memory_scope::work_group local_space .fetch_add(1); compare_exchange_strong( .load() .store(
sycl::reduction(sum, sycl::plus<>()), [=](sycl::id<1> idx, auto &sum) { sum.combine(
sycl::stream out(1024, 256, cgh); << sycl::endl; "Hello, World!\n" h.host_task([=]() { h.depends_on(e1); sycl::event e = q.fill(q.memset(q.prefetch(q.copy(
item.barrier(sycl::access::fence_space::local_space);
#include <CL/sycl.hpp>
using namespace cl::sycl;
using namespace std;
cl::sycl::accessor<float, 1, sycl::access::mode::read_write, sycl::access::target::local> discard_write sycl::access_mode::read
    auto accA = bufA.get_access<sycl::access::mode::read>(cgh);
    auto accC = bufC.template get_access<access::mode::write>(h); get_host_access();
#include <algorithm>
#include <array>
#include <cassert>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iomanip>
#include <limits>
#include <numeric>
#include <random>
#include <string>
#include <stdio.h>
int main(int argc, char *argv[]) { (int argc, char **argv) {
    const int width = 512, height = 256; rows cols index offset stride count total length value scale alpha iterations source src dst tmp temp 0.0f, 1.0f; 2.0f * 0.5f
    for (int j = 0; j < N; ++j) {
        for (int k = 0; k < n; k++) {
            sum += A[row * N + k] * B[k * N + col]; [i][j]
        }
    }
  bool passed = true; ok = false; errors++; mismatch at index expected, got "Success" "PASSED" : "FAILED" "Error: failed "Result: " assert(
  sycl::queue queue{sycl::gpu_selector_v}; sycl::cpu_selector_v myQueue deviceQueue(sycl::default_selector_v);
  queue.submit([&](sycl::handler& cgh) {
    sycl::local_accessor<float, 1> tile(sycl::range<1>(local_size), cgh);
    cgh.single_task<class Kernel>([=]() {
    cgh.parallel_for<class vector_add>(sycl::nd_range<2>{sycl::range<2>{global_size, sycl::id<2> sycl::item<2> sycl::nd_item<2> it) {
    h.parallel_for(sycl::nd_range<1>(N, work_group_size), [=](sycl::nd_item<1> item) {
      const size_t gid = item.get_global_id(0);
      const size_t lid = item.get_local_id(0); item.get_local_range(0); item.get_group(0)
      sycl::group_barrier(item.get_group());
      if (lid == 0) {
      } else {
  }).wait_and_throw();
  std::vector<float> a(N), b(N), c(N); std::vector<int> input(n, 0); output std::vector<double> static_cast<float>(i); static_cast<int>(
  {
    sycl::buffer<float, 1> buf(data.data(), sycl::range<1>(data.size())); sycl::buffer<int> sycl::buffer buffer{
    q.submit([&](sycl::handler &h) {
      sycl::accessor in{buf, h, sycl::read_only};
      sycl::accessor acc(buf, h, sycl::write_only, sycl::no_init); sycl::read_write
      h.parallel_for(sycl::range<1>{N}, [=](sycl::id<1> i) { c[i] = a[i] + b[i]; });
    });
  }
  sycl::host_accessor result{
  float *device = sycl::malloc_device<float>(N, q); sycl::malloc_host<double>(
  q.memcpy(host, device, N * sizeof(float)).wait(); sizeof(int)
#include <sycl/sycl.hpp>
#include <iostream>
#include <vector>

using namespace sycl;

static constexpr std::size_t N = 1024;

int main() {
  sycl::queue q;
  std::cout << "Running on device: " << q.get_device().get_info<sycl::info::device::name>() << "\n";

  constexpr int n = 16;
  int *data = sycl::malloc_shared<int>(n, q);
  for (size_t i = 0; i < N; ++i) {
  q.parallel_for(n, [=](auto i) {
  }).wait();

  for (int i = 0; i < n; i++) std::cout << data[i] << " "; << '\n';
  std::cout << std::endl;
  sycl::free(data, q);
  return 0;
}
"dataFiles":[[ .hpp",.h","check":true,"timeLimitSeconds":,"programArguments":"","input":"","machine":"","notes":"# ","expectedOutput":"ONEAPI_DEVICE_SELECTOR='native_cpu:*' ","device":"webgpu:0"
{"syclpad":"0.1.0","toolchain":{"release":"dpcpp-2025.3","fixes":[],"defects":[],"faults":[]},"view":{"pane":"output","file":"main.cpp","language":"wgsl"},"files":[["main.cpp",]],"command":"icpx -fsycl main.cpp"}
`;
