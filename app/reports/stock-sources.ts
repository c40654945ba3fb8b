import type { StockSources } from '../../engine/reports/read/programs.ts';
import memmove from './stock/memmove.cpp?raw';
import part from './stock/part.cpp?raw';
import sum from './stock/sum.cpp?raw';

export const STOCK_SOURCES: StockSources = { sum, memmove, part };
