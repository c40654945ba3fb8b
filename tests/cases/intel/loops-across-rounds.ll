; Reduced from a generated kernel. It is only built: its addresses mean nothing.
define void @k(ptr %v0) {
b0:
  %v1 = getelementptr inbounds i8, ptr %v0, i32 48
  %v2 = load ptr, ptr %v1, align 16
  %v3 = getelementptr inbounds i8, ptr %v0, i32 52
  %v4 = load ptr, ptr %v3, align 4
  %v5 = getelementptr inbounds i8, ptr %v0, i32 56
  %v6 = load ptr, ptr %v5, align 8
  %v7 = getelementptr inbounds i8, ptr %v4, i32 1
  br label %b1
b1:
  %v8 = phi i32 [ %v18, %b4 ], [ 1, %b0 ]
  br label %b2
b2:
  %v9 = phi i32 [ %v8, %b1 ]
  %v10 = phi i32 [ 1, %b1 ]
  %v11 = call ptr @__syclpad_local_memory()
  %v12 = getelementptr i8, ptr %v11, i32 1
  %v13 = getelementptr inbounds i8, ptr %v12, i32 1
  store i32 %v9, ptr %v13, align 4
  call void @__syclpad_sub_group_barrier()
  %v14 = load i32, ptr %v12, align 4
  br label %b3
b3:
  %v15 = phi i32 [ %v14, %b2 ]
  %v16 = add nsw i32 %v10, -1
  %v17 = icmp sgt i32 %v10, 1
  br i1 %v17, label %b4, label %b5
b4:
  %v18 = load i32, ptr %v7, align 4
  br label %b1
b5:
  %v19 = phi i32 [ %v16, %b3 ]
  %v20 = getelementptr i8, ptr %v6, i32 1
  %v21 = getelementptr i8, ptr %v20, i32 3
  %v22 = getelementptr inbounds i8, ptr %v2, i32 1
  br label %b6
b6:
  %v23 = phi i32 [ %v19, %b5 ], [ %v27, %b6 ]
  %v24 = load i8, ptr %v21, align 1
  %v25 = srem i8 %v24, 2
  %v26 = sext i8 %v25 to i32
  store i32 %v26, ptr %v22, align 4
  %v27 = add nsw i32 %v23, -1
  %v28 = icmp sgt i32 %v23, 1
  %v29 = select i1 true, i1 %v28, i1 false
  br i1 %v29, label %b6, label %b7
b7:
  %v30 = and i32 %v15, 255
  %v31 = call i32 @__syclpad_sub_group_shuffle(i32 %v30, i32 1)
  ret void
}
