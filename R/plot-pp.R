#' Plot the posteriors of a power prior in base graphics
#'
#' ppRep's figure: the joint posterior density of effect and power parameter,
#' above the two marginal densities.
#'
#' @inheritParams margLik
#' @param x,y The shapes of the Beta prior of the power parameter.
#' @param thetaRange,alphaRange The ranges of the two grids.
#' @param nGrid The number of points in each, from 2 to 5,000.
#' @param plot Whether to draw.
#' @param CI Whether to compute and draw the shortest 95% intervals.
#' @param ... The options of [stats::integrate()], which have no effect.
#' @return Invisibly, a list of data frames: `jointDF` (`alpha`, `theta`,
#'   `density`), `alphaDF`, `thetaDF`, and `ciDF` (`lower`, `upper`, `parameter`),
#'   whose limits are `NA` unless `CI` is `TRUE`.
#' @inherit powerPrior references
#' @family power priors
#' @examples
#' plotPP(tr = 0.33, sr = 0.24, to = 1.43, so = 0.62, CI = TRUE)
#' @export
plotPP <- function(tr, sr, to, so, x = 1, y = 1, m = 0, v = Inf,
                   thetaRange = c(tr - 3 * sr, tr + 3 * sr), alphaRange = c(0, 1), nGrid = 100,
                   plot = TRUE, CI = FALSE, ...) {
  if (...length() > 0L) check_integration_options(...)
  case <- list(
    check_number(tr), check_number(sr, "positive"), check_number(to), check_number(so, "positive"),
    check_number(x, "positive"), check_number(y, "positive"), check_number(m),
    check_number(v, "positive_or_infinite"), NA_real_
  )
  if (check_count(nGrid, 2) > 5000) stop_argument("nGrid", "at most 5,000", nGrid)
  theta <- grid_over(thetaRange, "finite", nGrid)
  alpha <- grid_over(alphaRange, "unit", nGrid)
  joint <- list(alpha = rep(alpha, nGrid), theta = rep(theta, each = nGrid))
  limits <- if (check_flag(CI)) {
    Map(c, alpha_interval_cpp(0.95, case), effect_interval_cpp(0.95, case))
  } else {
    list(c(NA, NA), c(NA, NA))
  }
  joint$density <- joint_density_cpp(joint$theta, joint$alpha, case, FALSE)
  curves <- lapply(list(
    jointDF = joint,
    alphaDF = list(alpha = alpha, density = alpha_density_cpp(alpha, case, FALSE)),
    thetaDF = list(theta = theta, density = effect_density_cpp(theta, case, FALSE)),
    ciDF = list(
      lower = limits[[1L]], upper = limits[[2L]], parameter = c("power parameter", "effect size")
    )
  ), new_table)
  if (check_flag(plot)) draw_posteriors(curves)
  invisible(curves)
}

grid_over <- function(range, domain, points, name = deparse(substitute(range))) {
  check_numbers_cpp(range, name, domain)
  if (length(range) != 2L || !isTRUE(range[1L] < range[2L])) {
    stop_argument(name, "two increasing numbers", range)
  }
  seq(range[1L], range[2L], length.out = points)
}

draw_posteriors <- function(curves) {
  alpha <- curves$alphaDF$alpha
  theta <- curves$thetaDF$theta
  joint <- matrix(curves$jointDF$density, ncol = length(alpha), byrow = TRUE)
  joint[!is.finite(joint)] <- NA
  if (!any(joint > 0, na.rm = TRUE) || any(diff(theta) <= 0, diff(alpha) <= 0)) {
    raise_error("The posterior has no density to draw within `thetaRange` and `alphaRange`.")
  }
  old <- graphics::par(no.readonly = TRUE)
  on.exit(graphics::par(old))
  graphics::layout(matrix(c(1L, 1L, 2L, 3L), 2L, byrow = TRUE))
  graphics::par(mar = c(4.1, 4.1, 2.1, 1.1), las = 1L)
  effect <- quote("Effect size" ~ theta)
  power <- quote("Power parameter" ~ alpha)
  graphics::image(
    theta, alpha, joint,
    col = grDevices::hcl.colors(96L, "Blues 3", rev = TRUE)[1:64], xlab = effect, ylab = power,
    main = "Joint posterior density", font.main = 1L
  )
  graphics::contour(theta, alpha, joint, nlevels = 6L, col = "grey10", add = TRUE)
  draw_marginal(curves$alphaDF, curves$ciDF[1L, ], power)
  draw_marginal(curves$thetaDF, curves$ciDF[2L, ], effect)
}

draw_marginal <- function(curve, interval, label) {
  top <- max(curve$density[is.finite(curve$density)], 0)
  graphics::plot(
    curve[[1L]], curve$density,
    type = "l", lwd = 2, ylim = c(0, 1.15 * top), xlab = label, ylab = "Posterior density"
  )
  ends <- c(interval$lower, interval$upper)
  graphics::lines(ends, rep(1.08 * top, 2L), type = "o", pch = "|")
}
