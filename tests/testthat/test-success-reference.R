test_that("the replacements for ReplicationSuccess match values computed to 30 digits", {
  expect_reference_calls("replication-success.csv")
})
