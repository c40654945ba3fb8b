/** The GPU names that DPC++ 2025.3 knows. */
const words = (text: string): string[] => text.trim().split(/\s+/);

export const NVIDIA_ARCHITECTURES = words('50 52 53 60 61 62 70 72 75 80 86 87 89 90 90a').map((sm) => `sm_${sm}`);

export const AMD_ARCHITECTURES = words(`
  700 701 702 703 704 705 801 802 803 805 810 900 902 904 906 908 909 90a 90c 940 941 942
  1010 1011 1012 1013 1030 1031 1032 1033 1034 1035 1036 1100 1101 1102 1103 1150 1151 1200 1201
`).map((number) => `gfx${number}`);

/** Each architecture, then its other names. */
const INTEL_NAMES = words(`
  bdw,8_0_0 skl,9_0_9 kbl,9_1_9 cfl,9_2_9 apl,bxt,9_3_0 glk,9_4_0 whl,9_5_0 aml,9_6_0 cml,9_7_0
  icllp,icl,11_0_0 ehl,jsl,11_2_0 tgllp,tgl,12_0_0 rkl,12_1_0 adl_s,rpl_s,12_2_0 adl_p,12_3_0 adl_n,12_4_0
  dg1,12_10_0 acm_g10,dg2_g10,12_55_8 acm_g11,dg2_g11,12_56_5 acm_g12,dg2_g12,12_57_0 pvc,12_60_7 pvc_vg,12_61_7
  mtl_u,mtl_s,arl_u,arl_s,12_70_4 mtl_h,12_71_4 arl_h,12_74_4 bmg_g21,20_1_4 bmg_g31,20_2_0 lnl_m,20_4_4
  ptl_h,30_0_4 ptl_u,30_1_1 wcl,30_3_0
`);

/** From every name to the one that the graph shows. */
export const INTEL_ARCHITECTURES: ReadonlyMap<string, string> = new Map(
  INTEL_NAMES.flatMap((names) => names.split(',').map((name) => [name, names.replace(/,.*/, '')] as const)),
);
