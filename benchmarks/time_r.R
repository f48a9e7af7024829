# Rscript time_r.R DATA CALL CORES: the seconds that a call and its printed summary take.

suppressMessages({
  library(psych)
  library(GPArotation)
})
arguments <- commandArgs(trailingOnly = TRUE)
d <- read.csv(arguments[1])
call <- str2lang(arguments[2])
if (as.character(call[[1]]) %in% c("vss", "fa.parallel", "omega")) call$plot <- FALSE
pdf(NULL)

options(mc.cores = as.integer(arguments[3]))
times <- c()
while (sum(times) < 1) {
  start <- Sys.time()
  capture.output(suppressWarnings(suppressMessages(print(eval(call)))))
  times <- c(times, as.numeric(Sys.time() - start, units = "secs"))
}
cat(if (length(times) > 1) median(times[-1]) else times)
