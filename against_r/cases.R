# The cases behind reference_outputs/. run_cases.R describes the format, and cases.py turns each into Python.
# Keep only calls on which R agrees with itself on another BLAS kernel.

keep <- function(table, name) {
  write.csv(table, file.path(data_folder, paste0(name, ".csv")), row.names = is.matrix(table))
}
set.seed(2026)
keep(bfi[1:600, 1:25], "bfi")
keep(bfi[1:600, 1:5], "agree")
keep(bfi[601:620, 1:25], "newcomers")
keep(as.data.frame((bfi[1:600, c(2:5, 16:20)] > 3) + 0), "binary")
keep(sat.act[1:400, ], "sat")
keep(na.omit(bfi[1:10])[1:200, ], "tidy")
keep(mtcars, "cars")
keep(Thurstone, "Thurstone")
keep(Harman74.cor$cov, "Harman74")
keep(ability.cov$cov, "abilitycov")
keep(data.frame(w = round(runif(750, 0.2, 3), 2)), "survey")
keep(matrix(diag(3)[rep(1:3, each = 3), ] * 0.7, 9, dimnames = list(colnames(Thurstone), 1:3)), "goal")
keep(matrix(ifelse(diag(3)[rep(1:3, each = 3), ] == 1, NA, 0), 9, dimnames = list(colnames(Thurstone), 1:3)), "zeros")
keep(matrix(c(1, 0.9, 0.1, 0.9, 1, 0.9, 0.1, 0.9, 1), 3, dimnames = list(letters[1:3], letters[1:3])), "improper")
keep(setNames(na.omit(bfi[1:300, 16:21]), c(
  "不安1", "Größe 2", "Тревога3", "Тревога13", "émotion", "I often feel that things are going to go wrong"
)), "worded")

# Columns of numbers that are hard to print: every magnitude, few digits, ties, carries, zeros and gaps.
hard <- function(column) {
  size <- 10^(sample(-9:11, 1) * (column %% 3 == 0) + runif(6, 0, sample(c(0, 1, 3, 8), 1)) - 1)
  x <- signif(rnorm(6) * size, sample(c(1, 2, 3, 8, 14), 1))
  if (column %% 2 == 0) x <- abs(x)
  odd <- c(0, NA, 1e5, 99999.7, 9996, 0.125, 2.5, 0.15, -1e-4, 1e-99, 1e-300, 1e15, 1e100, Inf, -Inf, 0.99995)
  if (column %% 4 < 2) x[sample(6, 1)] <- sample(odd, 1)
  x
}
keep(matrix(sapply(1:150, hard), 6, dimnames = list(letters[1:6], paste0("V", 1:150))), "numbers")
keep(data.frame(x = c((-60:60) / 40, (1:99) / 1000 + 0.0005, -0.001, 2.675, 1.005, 1e15 + 0.5)[1:223]), "ties")

## numbers-default
print(numbers)

## numbers-digits
options(digits = 2, width = 120)
print(numbers)
print(numbers, digits = 1)
print(numbers, digits = 11)

## numbers-scipen
options(digits = 4, scipen = 3, width = 61)
print(numbers)
options(scipen = -2)
print(numbers)

## numbers-rounding
print(round(ties$x, 2))
print(round(ties$x, 3))
options(width = 37)
print(round(ties$x, 1))
print(round(ties$x, 0))

## numbers-unnamed
x <- eigen(Harman74)
print(x$values)
print(round(abs(x$vectors), 2))
print(unname(goal))
# values: x$values

## wide-characters
print(round(cor(worded), 2))
print(smc(worded))
lowerCor(worded)
options(width = 50)
print(principal(worded, 2), sort = TRUE)

## long-call
x <- principal(bfi, nfactors = 2, rotate = "oblimin", scores = TRUE, oblique.scores = FALSE, use = "pairwise", correct = 0.00001, residuals = TRUE)
summary(x)
# values: x$Structure; head(x$scores)

## lecture
options(digits = 4, scipen = 2)
round(cor(health), 2)
x <- principal(health, nfactors = 1)
print(x)
print(x$loadings)
head(x$scores)
print(vss(health)$map)
set.seed(1)
y <- fa.parallel(health, n.iter = 500)
print(y)
# values: x$loadings; x$communality; x$uniquenesses; x$complexity; x$values; x$Vaccounted; x$Structure; x$fit; x$fit.off; x$rms; x$chi; x$EPVAL; x$objective; x$STATISTIC; x$PVAL; x$dof; x$null.model; x$residual; x$weights; x$R2

## principal-varimax
x <- principal(bfi, 5)
print(x, cut = 0.3, sort = TRUE)
print(x$loadings, cutoff = 0.3, sort = TRUE)
# values: x$loadings; x$r.scores; x$valid; head(x$scores)

## principal-matrix
x <- principal(Thurstone, 3, rotate = "promax")
print(x, digits = 3)
summary(x)
# values: x$loadings; x$communality; x$uniquenesses; x$complexity; x$values; x$Vaccounted; x$Structure; x$fit; x$fit.off; x$rms; x$Phi

## principal-one-sorted
print(principal(cars), sort = TRUE, cut = 0.6)

## principal-imputed
x <- principal(agree, 2, missing = TRUE)
y <- principal(agree, 2, missing = TRUE, impute = "mean")
# values: head(x$scores); head(y$scores)

## principal-covariance
x <- principal(abilitycov, 2, covar = TRUE)
print(x$loadings)
y <- principal(sat, 2, cor = "cov")
# values: x$loadings; x$Vaccounted; x$fit; head(y$scores); abs(y$weights)

## principal-spearman
x <- principal(bfi, 2, cor = "spearman")
summary(x)
# values: x$loadings; head(x$scores)

## principal-kendall
x <- principal(agree, 2, cor = "kendall")
summary(x)
# values: x$loadings; head(x$scores)

## principal-poly
x <- principal(agree, 2, cor = "poly")
summary(x)
# values: x$loadings; head(x$scores)

## principal-tet
x <- principal(binary, 2, cor = "tet")
summary(x)
# values: x$loadings; head(x$scores)

## principal-mixed
x <- principal(sat, 2, cor = "mixed")
summary(x)
# values: x$loadings; head(x$scores)

## ranks-continuous
x <- cor(sat, use = "pairwise", method = "spearman")
y <- cor(sat, use = "pairwise", method = "kendall")
z <- cor(health, method = "spearman")
# values: x; abs(y); abs(z)

## weights
x <- fa(health, 2, weight = survey$w)
print(x)
y <- principal(health, weight = survey$w)
# values: x$loadings; x$r; head(x$scores); head(y$scores)

## fa-fields
x <- fa(sat, 2)
print(x)
summary(x)
# values: x$loadings; x$communality; x$uniquenesses; x$complexity; x$values; x$Vaccounted; x$Structure; x$fit; x$fit.off; x$rms; x$Phi; x$communalities; x$e.values; x$residual; x$model; x$dof; x$chi; x$nh; x$EPVAL; x$crms; x$EBIC; x$ESABIC; x$sd; x$objective; x$STATISTIC; x$PVAL; x$null.model; x$null.dof; x$null.chisq; x$TLI; x$CFI; x$RMSEA; x$BIC; x$SABIC; x$r.scores; x$R2; x$R2.scores; x$valid; x$score.cor; x$weights; x$hyperplane; x$ECV; x$np.obs; head(x$scores)

## fa-minres
x <- fa(Thurstone, 3, n.obs = 213, fm = "minres")
print(x)
# values: x$loadings; x$Phi; x$values

## fa-uls
x <- fa(Thurstone, 3, n.obs = 213, fm = "uls")
print(x)
# values: x$loadings; x$Phi; x$values

## fa-ols
x <- fa(Thurstone, 3, n.obs = 213, fm = "ols")
print(x)
# values: x$loadings; x$Phi; x$values

## fa-wls
x <- fa(Thurstone, 3, n.obs = 213, fm = "wls")
print(x)
# values: x$loadings; x$Phi; x$values

## fa-gls
x <- fa(Thurstone, 3, n.obs = 213, fm = "gls")
print(x)
# values: x$loadings; x$Phi; x$values

## fa-pa
x <- fa(Thurstone, 3, n.obs = 213, fm = "pa")
print(x)
# values: x$loadings; x$Phi; x$values

## fa-ml
x <- fa(Thurstone, 3, n.obs = 213, fm = "ml")
print(x)
# values: x$loadings; x$Phi; x$values

## fa-alpha
x <- fa(Thurstone, 3, n.obs = 213, fm = "alpha")
print(x)
# values: x$loadings; x$Phi; x$values

## fa-without-n
print(fa(Harman74, 4, fm = "mle", rotate = "varimax"), cut = 0.3, sort = TRUE, digits = 3)

## fa-heywood
x <- fa(cars, 4, fm = "ml")
print(x)
# values: x$uniquenesses

## fa-pa-from-ones
x <- fa(bfi, 5, fm = "pa", SMC = FALSE, min.err = 0.01)
summary(x)
# values: x$loadings; x$values

## rotation-none
x <- fa(Thurstone, 3, rotate = "none")
y <- principal(Thurstone, 3, rotate = "none")
print(x$loadings)
print(y$loadings)
# values: x$Structure; x$loadings; t(y$loadings); t(y$Structure)

## rotation-varimax
x <- fa(Thurstone, 3, rotate = "varimax")
y <- principal(Thurstone, 3, rotate = "varimax")
print(x$loadings)
print(y$loadings)
# values: x$Structure; x$loadings; t(y$loadings); t(y$Structure)

## rotation-Varimax
x <- fa(Thurstone, 3, rotate = "Varimax")
y <- principal(Thurstone, 3, rotate = "Varimax")
print(x$loadings)
print(y$loadings)
# values: x$Structure; x$loadings; t(y$loadings); t(y$Structure)

## rotation-quartimax
x <- fa(Thurstone, 3, rotate = "quartimax")
y <- principal(Thurstone, 3, rotate = "quartimax")
print(x$loadings)
print(y$loadings)
# values: x$Structure; x$loadings; t(y$loadings); t(y$Structure)

## rotation-equamax
x <- fa(Thurstone, 3, rotate = "equamax")
y <- principal(Thurstone, 3, rotate = "equamax")
print(x$loadings)
print(y$loadings)
# values: x$Structure; x$loadings; t(y$loadings); t(y$Structure)

## rotation-bentlerT
x <- fa(Thurstone, 3, rotate = "bentlerT")
y <- principal(Thurstone, 3, rotate = "bentlerT")
print(x$loadings)
print(y$loadings)
# values: x$Structure; x$loadings; t(y$loadings); t(y$Structure)

## rotation-geominT
x <- fa(Thurstone, 3, rotate = "geominT")
y <- principal(Thurstone, 3, rotate = "geominT")
print(x$loadings)
print(y$loadings)
# values: x$Structure; x$loadings; t(y$loadings); t(y$Structure)

## rotation-bifactor
x <- fa(Thurstone, 3, rotate = "bifactor")
y <- principal(Thurstone, 3, rotate = "bifactor")
print(x$loadings)
print(y$loadings)
# values: x$Structure; x$loadings; t(y$loadings); t(y$Structure)

## rotation-promax
x <- fa(Thurstone, 3, rotate = "promax")
y <- principal(Thurstone, 3, rotate = "promax")
print(x$loadings)
print(y$loadings)
# values: x$Structure; x$loadings; t(y$loadings); t(y$Structure)

## rotation-Promax
x <- fa(Thurstone, 3, rotate = "Promax")
y <- principal(Thurstone, 3, rotate = "Promax")
print(x$loadings)
print(y$loadings)
# values: x$Structure; x$loadings; t(y$loadings); t(y$Structure)

## rotation-oblimin
x <- fa(Thurstone, 3, rotate = "oblimin")
y <- principal(Thurstone, 3, rotate = "oblimin")
print(x$loadings)
print(y$loadings)
# values: x$Structure; x$loadings; t(y$loadings); t(y$Structure)

## rotation-quartimin
x <- fa(Thurstone, 3, rotate = "quartimin")
y <- principal(Thurstone, 3, rotate = "quartimin")
print(x$loadings)
print(y$loadings)
# values: x$Structure; x$loadings; t(y$loadings); t(y$Structure)

## rotation-simplimax
x <- fa(Thurstone, 3, rotate = "simplimax")
y <- principal(Thurstone, 3, rotate = "simplimax")
print(x$loadings)
print(y$loadings)
# values: x$Structure; x$loadings; t(y$loadings); t(y$Structure)

## rotation-bentlerQ
x <- fa(Thurstone, 3, rotate = "bentlerQ")
y <- principal(Thurstone, 3, rotate = "bentlerQ")
print(x$loadings)
print(y$loadings)
# values: x$Structure; x$loadings; t(y$loadings); t(y$Structure)

## rotation-geominQ
x <- fa(Thurstone, 3, rotate = "geominQ")
y <- principal(Thurstone, 3, rotate = "geominQ")
print(x$loadings)
print(y$loadings)
# values: x$Structure; x$loadings; t(y$loadings); t(y$Structure)

## rotation-biquartimin
x <- fa(Thurstone, 3, rotate = "biquartimin")
y <- principal(Thurstone, 3, rotate = "biquartimin")
print(x$loadings)
print(y$loadings)
# values: x$Structure; x$loadings; t(y$loadings); t(y$Structure)

## rotation-cluster
x <- fa(Thurstone, 3, rotate = "cluster")
y <- principal(Thurstone, 3, rotate = "cluster")
print(x$loadings)
print(y$loadings)
# values: x$Structure; x$loadings; t(y$loadings); t(y$Structure)

## rotation-targets
x <- fa(Thurstone, 3, rotate = "targetQ", Target = zeros)
y <- principal(Thurstone, 3, rotate = "targetT", Target = goal)
print(x)
print(y)
# values: x$loadings; x$Phi; t(y$loadings)

## rotation-options
x <- fa(Harman74, 4, normalize = TRUE)
summary(x)
y <- fa(Thurstone, 3, gam = -0.5)
z <- fa(Thurstone, 3, rotate = "promax", pro.m = 3)
w <- fa(Thurstone, 3, rotate = "geominQ", delta = 0.1)
# values: x$loadings; t(y$loadings); t(z$loadings); t(w$loadings)

## rotation-starts
set.seed(3)
x <- fa(Thurstone, 3, n.rotations = 5)
print(x$loadings)
# values: x$loadings; x$Phi

## fa-bootstrap
set.seed(5)
x <- fa(health, 1, n.iter = 10)
print(x)
set.seed(6)
print(fa(binary, 2, n.iter = 8), digits = 3)
# values: x$cis$ci; x$cis$means; x$cis$sds; x$cis$p

## scores-regression
x <- fa(sat, 2, scores = "regression")
y <- factor.scores(sat, x, method = "regression")
# values: x$weights; head(x$scores); head(y$scores); t(y$r.scores)

## scores-tenBerge
x <- fa(sat, 2, scores = "tenBerge")
y <- factor.scores(sat, x, method = "tenBerge")
# values: x$weights; head(x$scores); head(y$scores); t(y$r.scores)

## scores-Bartlett
x <- fa(sat, 2, scores = "Bartlett")
y <- factor.scores(sat, x, method = "Bartlett")
# values: x$weights; head(x$scores); head(y$scores); t(y$r.scores)

## scores-Anderson
x <- fa(sat, 2, scores = "Anderson")
y <- factor.scores(sat, x, method = "Anderson")
# values: x$weights; head(x$scores); head(y$scores); t(y$r.scores)

## scores-Harman
x <- fa(sat, 2, scores = "Harman")
y <- factor.scores(sat, x, method = "Harman")
# values: x$weights; head(x$scores); head(y$scores); t(y$r.scores)

## predict
x <- predict(fa(bfi, 5), newcomers, bfi)
y <- predict(principal(bfi, 2), newcomers, bfi)
# values: x; head(y)

## sort-and-congruence
x <- fa.sort(fa(Harman74, 4))
print(x$loadings)
factor.congruence(fa(Thurstone, 3), principal(Thurstone, 2))
# values: x$communality

## parallel-rows
set.seed(11)
x <- fa.parallel(agree)
print(x)
# values: x$fa.values; x$pc.values; x$nfact; x$ncomp; x$pc.sim; x$pc.simr; x$fa.sim; x$fa.simr; x$values

## parallel-matrix
set.seed(12)
x <- fa.parallel(Harman74, n.obs = 145, fm = "ml")
print(x)
# values: x$fa.values; x$pc.values; x$nfact; x$ncomp

## parallel-options
set.seed(13)
y <- fa.parallel(cars, fa = "pc", quant = 0.5)
print(y)
y <- fa.parallel(bfi, SMC = TRUE, n.iter = 5)
print(y, digits = 3)
y <- fa.parallel(sat, sim = FALSE, fm = "pa")
print(y)
y <- fa.parallel(sat, fa = "fa", nfactors = 2, n.iter = 5)
print(y)

## parallel-ordinal
set.seed(14)
x <- fa.parallel(agree, cor = "poly", n.iter = 3, sim = FALSE)
print(x)
# values: x$fa.values; x$pc.values; x$nfact; x$ncomp; x$pc.simr

## vss
x <- vss(bfi)
print(x)
# values: x$map; x$cfit.1; x$cfit.2; x$vss.stats

## vss-options
print(vss(Thurstone, 4, n.obs = 213, fm = "ml", rotate = "none", diagonal = TRUE, title = "tests"), digits = 3)
x <- vss(cars, 3, fm = "pc")
# values: x$map; x$cfit.1; x$cfit.2

## nfactors
x <- nfactors(Harman74, 7, n.obs = 145)
print(x)
# values: x$map

## polychoric
x <- polychoric(agree)
print(x)
# values: x$rho; x$tau

## tetrachoric
x <- tetrachoric(binary)
print(x, digits = 3)
# values: x$rho; x$tau

## mixed
x <- mixedCor(sat)
print(x)
y <- mixedCor(sat, c = 3:6, p = 2, d = 1)
# values: x$rho; t(y$rho)

## describe
x <- describe(sat)
print(x)
describe(cars, type = 2, IQR = TRUE, quant = c(0.1, 0.9), trim = 0.2)
describe(agree, skew = FALSE)
describe(agree, na.rm = FALSE, ranges = FALSE)
# values: x

## corr-test
x <- corr.test(sat)
print(x, short = FALSE)
print(corr.test(cars, method = "spearman", adjust = "BH"), digits = 3)
# values: x$r; x$n; x$p; x$p.adj; x$se; x$ci; x$ci2; x$ci.adj

## corr-test-two-sets
x <- corr.test(agree, binary)
print(x, short = FALSE)
corr.test(cars$mpg, cars$qsec)
# values: x$p; x$p.adj; x$ci

## lower-triangle
lowerCor(bfi)
lowerCor(sat, digits = 3)
options(width = 70)
lowerCor(cars)

## screening
x <- KMO(Harman74)
print(x)
cortest.bartlett(sat)
cortest.bartlett(Thurstone, n = 275)
print(scree(sat))
smc(cars)
smc(sat, covar = TRUE)
# values: x$MSA; x$MSAi; x$Image; x$ImCov

## smoothing
x <- cor.smooth(improper)
# values: x

## alpha
x <- alpha(agree, check.keys = TRUE)
print(x)
summary(x)
# values: x$total; x$alpha.drop; x$item.stats; x$response.freq; head(x$scores)

## alpha-options
print(alpha(bfi, keys = list(extraversion = c("-E1", "-E2", "E3", "E4", "E5")), title = "E"), digits = 3)
print(alpha(worded, keys = "émotion", cumulative = TRUE))
alpha(agree, keys = list(two = c("A2", "A3")), impute = "mean")
set.seed(8)
alpha(health, n.iter = 30)

## alpha-matrix
x <- alpha(Thurstone, n.obs = 213)
summary(x)
# values: x$total; x$alpha.drop; x$item.stats

## omega
x <- omega(Thurstone, n.obs = 213)
print(x)
summary(x)
# values: x$omega_h; x$omega.tot; x$omega.lim; x$alpha; x$G6; x$ECV; x$schmid$sl; x$omega.group

## omega-flipped
x <- omega(bfi, 4, fm = "ml")
print(x, digits = 3, sort = TRUE)
# values: x$omega_h; x$omega.tot; x$omega.lim; x$alpha; x$G6; x$ECV; x$schmid$sl; x$omega.group; x$key

## omega-two-factors
x <- omega(health, 2, rotate = "promax", fm = "pa")
print(x)
# values: x$omega_h; x$omega.tot; x$omega.lim; x$alpha; x$G6; x$ECV; x$schmid$sl; x$omega.group; head(x$scores)

## reverse-code
x <- reverse.code(c(-1, 1, 1, -1, 1), agree, mini = 0, maxi = 7)
y <- reverse.code("A1", agree)
head(y)
# values: head(x)

## tied-means
describe(tidy)
alpha(tidy, keys = c("A1", "C4", "C5"))
print(alpha(tidy, check.keys = TRUE), digits = 3)

## unnamed-single-factor
x <- fa(agree, fm = "ols")
print(x, cut = 0.4)
print(x, sort = TRUE)

## alpha-of-a-scale-that-cancels
alpha(agree, keys = c("A2", "A3"))

## vss-without-the-diagonal
x <- vss(sat, 6, rotate = "none", diagonal = TRUE)
print(unname(x$vss.stats$sqresid), digits = 2)

## printed-fields
x <- alpha(agree, check.keys = TRUE)
x$total
print(x$item.stats, digits = 3)
x$feldt
principal(Thurstone, 2, rotate = "oblimin")$Structure
print(fa(Thurstone, 2)$loadings, cut = 0.3)
print(vss(Thurstone, 3, n.obs = 213)$vss.stats, digits = 4)
# values: x$total$std.alpha; x$item.stats$r.drop

## typed-sample-size
summary(fa(Thurstone, 2, n.obs = 100000))

## unnamed-variables
m <- unname(Thurstone)
print(fa.sort(fa(m, 3))$loadings)
print(principal(m, 2), sort = TRUE)
print(KMO(m))
print(principal(m, 2)$loadings)
