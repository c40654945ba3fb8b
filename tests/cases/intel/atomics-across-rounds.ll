; Reduced from a generated kernel. It is only built: its addresses mean nothing.
define void @k(ptr %v0) {
b0:
  %v1 = getelementptr inbounds i8, ptr %v0, i32 48
  %v2 = load ptr, ptr %v1, align 16
  %v3 = getelementptr inbounds i8, ptr %v0, i32 52
  %v4 = load ptr, ptr %v3, align 4
  %v5 = call i32 @__syclpad_local_id(i32 0)
  %v6 = add i32 1, %v5
  %v7 = getelementptr inbounds i8, ptr %v2, i32 1
  %v8.pair = cmpxchg ptr %v7, i64 1, i64 1 monotonic monotonic, align 8
  %v8 = extractvalue { i64, i1 } %v8.pair, 0
  %v9 = getelementptr inbounds i8, ptr %v4, i32 1
  %v10 = uitofp i32 %v6 to float
  %v11 = fneg float %v10
  %v12 = icmp eq i32 %v6, 0
  %v13 = bitcast float %v11 to i32
  %v14 = and i32 %v13, -2013265921
  %v15 = or disjoint i32 %v14, 1073741824
  %v16 = select i1 %v12, i32 1199570944, i32 %v15
  %v17.pair = cmpxchg ptr %v9, i32 1, i32 %v16 monotonic monotonic, align 4
  %v17 = extractvalue { i32, i1 } %v17.pair, 0
  %v18 = load atomic i32, ptr %v9 monotonic, align 4
  call void @__syclpad_sub_group_barrier()
  %v19.pair = cmpxchg ptr %v9, i32 1, i32 1 monotonic monotonic, align 4
  %v19 = extractvalue { i32, i1 } %v19.pair, 0
  ret void
}
